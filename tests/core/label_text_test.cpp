// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/text/label_text.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace cufilters {
namespace {

TEST(LabelText, ReadsListsAsPeopleTypeAndPasteThem) {
  const Labels expected{{"face", "number plate"}};
  for (const char* text :
       {"face,number plate", " face ; number  plate, ", "['face', \"number plate\"]",
        "face\tnumber plate", "face\r\nnumber plate\r\n", "('face', 'number plate')",
        "{face,number plate}", "<face, number plate>", "['face' 'number plate']",
        "face 'number plate'", "'face' 'number plate'", "\"face,number plate\"",
        "\"['face', 'number plate']\"", "\"['face' 'number plate']\"",
        "\u201Cface\u201D \u201Enumber plate\u201C", "\uFEFFface,number\u00A0plate",
        "face\uFF0Cnumber plate", "array(['face', 'number plate'], dtype='<U12')",
        "[np.str_('face'), np.str_('number plate')]"}) {
    EXPECT_EQ(read_labels(text), expected) << text;
  }
}

TEST(LabelText, AnApostropheIsNoQuote) {
  const std::vector<std::string> expected{"driver's seat", "car"};
  for (const char* text : {"driver's seat,car", "[\"driver's seat\" 'car']"}) {
    EXPECT_EQ(read_labels(text).names, expected) << text;
  }
}

TEST(LabelText, OnlyALoneNameWithoutACommaMayBeSeveral) {
  EXPECT_EQ(read_labels("face plate"), (Labels{{"face plate"}, true}));
  EXPECT_EQ(read_labels("\u201Cface plate\u201D"), (Labels{{"face plate"}, true}));
  EXPECT_EQ(read_labels("hot dog,"), (Labels{{"hot dog"}, false}));
}

TEST(LabelText, ReadsNoLabelInBlankText) {
  for (const char* text : {"", " ", "[]", "''"}) EXPECT_TRUE(read_labels(text).names.empty());
}

}  // namespace
}  // namespace cufilters
