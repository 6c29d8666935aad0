// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/text/region_text.h"

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace cufilters {
namespace {

std::vector<Area> placed(const char* text) {
  std::vector<Area> areas;
  for (const FixedArea& area : read_areas("regions", text))
    areas.push_back(area.in_frame(1280, 720));
  return areas;
}

TEST(RegionText, ReadsRectanglesAsPeopleTypeAndPasteThem) {
  const std::vector<Area> expected{{10, -20, 30, 40}, {5, 6, 7, 0}};
  for (const char* text :
       {"10,-20,30,40;5,6,7,0", " 10, -20, 30, 40 ; 5, 6, 7, 0; ", "10 -20 30 40\r\n5\t6\t7\t0\r\n",
        "'10,-20,+30,040;;5,6,7,0'", "[(10, -20, 30, 40), (5, 6, 7, 0)]",
        "[[10,-20,30,40],\n [5,6,7,0]]", "\uFEFF10,\u221220,\u00A030,40;5,6,7,0",
        "10.0,-20.0,30.0,40.0; 5px,6px,7px,0px", "[[ 10. -20.  30.  40.]\n [  5.   6.   7.   0.]]",
        "[[1.0e+01 -2.0e+01 3.0e+01 4.0e+01]\n [5.000 6.000 7.000 0.000]]",
        "array([[ 10, -20,  30,  40],\n       [  5,   6,   7,   0]], dtype=int32)",
        "[np.array([10, -20, 30, 40], dtype=np.int32), array([5, 6, 7, 0])]",
        "tensor([[10., -20., 30., 40.], [5., 6., 7., 0.]], device='cuda:0')",
        "[(np.int32(10), np.int32(-20), np.float32(30.0), np.int32(40)), (5, 6, 7, 0)]"}) {
    EXPECT_EQ(placed(text), expected) << text;
  }
}

TEST(RegionText, FractionsAndPercentagesRoundOutwards) {
  const std::vector<std::pair<const char*, Area>> cases{
      {"40.5,60.9,200.2,120", {40, 60, 201, 121}},
      {"-0.5,0.5,10,10", {-1, 0, 11, 11}},
      {"70%,0,30%,12.5%", {896, 0, 384, 90}},
      {"70 %, 0, 30\u00A0%, 12.5\uFF05", {896, 0, 384, 90}},
      {"70%,0.0,30%,12.5%", {896, 0, 384, 90}},
      {"0.,0.,0.,0.", {0, 0, 0, 0}},
      {"33.3%,10,20,0.1%", {426, 10, 21, 1}},
      {"-10%,-10%,120%,120%", {-128, -72, 1536, 864}},
      {"33.3%,0,0%,1", {426, 0, 0, 1}}};
  for (const auto& [text, area] : cases) EXPECT_EQ(placed(text), std::vector{area}) << text;
}

TEST(RegionText, WholePercentagesHaveNoRoundingError) {
  for (int percent = 1; percent < 100; ++percent) {
    const std::string text =
        std::to_string(percent) + "%,0," + std::to_string(100 - percent) + "%,1";
    const FixedArea area = read_areas("regions", text).at(0);
    for (int width = 1; width <= 2000; ++width) {
      const int left = percent * width / 100;
      ASSERT_EQ(area.in_frame(width, 1), (Area{left, 0, width - left, 1})) << text;
    }
  }
}

TEST(RegionText, ReadsNoRectangleInBlankText) {
  for (const char* text : {"", " ", ";", "[]", "\"\"", "array([], shape=(0, 4), dtype=int64)"}) {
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
      {"0.1,0.2,0.3,0.4", "write percentages"},
      {"0.0,0.0,1.0,1.0", "write percentages"},
      {"0.5,0,50%,100%", "write percentages"},
      {"100,100,0.5,0.5", "write percentages"},
      {"0,0,1.280,720", "'1.280' may have a thousands separator"},
      {"12,5%,0,30%,10%", "four numbers"},
      {"10%%,0,5,5", "'10%%' is not"},
      {"10,%,0,5,5", "'%' is not"},
      {"nan,0,5,5", "'nan' is not"},
      {"np.array([1,2,3,4]) * 2", "not"},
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

}  // namespace
}  // namespace cufilters
