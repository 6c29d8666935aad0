// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/region_text.h"

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace cufilters {
namespace {

TEST(RegionText, ReadsRectanglesAsPeopleTypeAndPasteThem) {
  const std::vector<Area> expected{{10, -20, 30, 40}, {5, 6, 7, 0}};
  for (const char* text :
       {"10,-20,30,40;5,6,7,0", " 10, -20, 30, 40 ; 5, 6, 7, 0; ", "10 -20 30 40\r\n5\t6\t7\t0\r\n",
        "'10,-20,+30,040;;5,6,7,0'", "[(10, -20, 30, 40), (5, 6, 7, 0)]",
        "[[10,-20,30,40],\n [5,6,7,0]]", "\uFEFF10,\u221220,\u00A030,40;5,6,7,0"}) {
    EXPECT_EQ(read_areas("regions", text), expected) << text;
  }
}

TEST(RegionText, ReadsNoRectangleInBlankText) {
  for (const char* text : {"", " ", ";", "[]", "\"\""}) {
    EXPECT_TRUE(read_areas("regions", text).empty()) << text;
  }
}

TEST(RegionText, NamesThePropertyAndTheCauseOfAMistake) {
  const std::vector<std::pair<const char*, const char*>> mistakes{
      {"10,10", "'10,10' is not the four numbers"},
      {"1,2,3,4,5,6,7,8", "put a ';' between"},
      {"1;2;3;4", "'1' is not the four numbers"},
      {"((1, 2), (3, 4))", "four numbers"},
      {"1,,2,3,4", "lacks a number"},
      {"0.1,0.2,0.5,0.5", "'0.1' is not a whole number"},
      {"10%,0,5,5", "'10%' is not a whole number"},
      {"100x50+10+10", "not a whole number"},
      {"1,2,3,4; face", "'face' is not a whole number"},
      {"1,2,+-3,4", "not a whole number"},
      {"9,9,-3,4", "negative"},
      {"0,0,4294967297,1", "out of range"},
      {"\xFF,0,1,1", "'\\xFF'"}};
  for (const auto& [text, cause] : mistakes) {
    try {
      read_areas("regions", text);
      ADD_FAILURE() << text << " was read";
    } catch (const std::invalid_argument& error) {
      const std::string message = error.what();
      EXPECT_TRUE(message.starts_with("regions: ")) << message;
      EXPECT_NE(message.find(cause), std::string::npos) << message;
    }
  }
}

TEST(RegionText, ReadsLabels) {
  const std::vector<std::string> expected{"face", "number plate"};
  for (const char* text :
       {"face,number plate", " face ; number plate, ", "['face', \"number plate\"]"}) {
    EXPECT_EQ(read_labels(text), expected) << text;
  }
  EXPECT_TRUE(read_labels(" ").empty());
}

}  // namespace
}  // namespace cufilters
