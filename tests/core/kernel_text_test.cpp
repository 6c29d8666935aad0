// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/text/kernel_text.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace cufilters {
namespace {

using Numbers = std::vector<double>;
using Causes = std::vector<std::pair<std::string, std::string>>;  // a text, and part of its message

Numbers taps(const std::string& text) {
  return read_taps("horizontal", text);
}

KernelMatrix kernel(const std::string& text) {
  return read_kernel("kernel", text);
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int index = 0; index < count; ++index) result += text;
  return result;
}

/// Empty if the text is read.
std::string complaint_of(auto read, const std::string& text) {
  try {
    read(text);
    return {};
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

void expect_refused(auto read, const std::string& property, const Causes& causes) {
  for (const auto& [text, cause] : causes) {
    const std::string message = complaint_of(read, text);
    EXPECT_TRUE(message.starts_with(property + ": ") && message.find(cause) != std::string::npos)
        << '"' << text << "\" gives \"" << message << '"';
  }
}

bool is_fit_to_show(const std::string& message) {
  return message.size() < 300 &&
         std::ranges::all_of(message, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

TEST(KernelText, ReadsTapsHoweverTheyAreParted) {
  for (const char* text : {"1 -2 3",
                           "1,-2,3",
                           "1, -2, 3",
                           "1 , -2 ,3,",
                           "  1\t-2   3 ",
                           "1 -2 3;",
                           "1; -2; 3",
                           "1\n-2\n3\n",
                           "1\r\n-2\r\n3\r\n",
                           "1 -2\n3",
                           "1,\n-2, 3",
                           "[1, -2, 3]",
                           "(1, -2, 3,)",
                           "{1, -2, 3};",
                           "[[1, -2, 3]]",
                           "[[ 1.]\n [-2.]\n [ 3.]]",
                           "[1;\n -2;\n 3]",
                           "array([ 1., -2.,\n 3.], dtype=float32)",
                           "\"1 -2 3\"",
                           "'[1 -2 3]'",
                           "\u201C1 -2 3\u201D",
                           "1\u00A0\u22122\u202F3",
                           "1 \u20132 3",
                           "\uFEFF1 -2 3"}) {
    EXPECT_EQ(taps(text), Numbers({1, -2, 3})) << text;
  }
}

TEST(KernelText, ReadsEverySpellingOfANumber) {
  EXPECT_EQ(taps("+1 .5 1. -.25 1e-3 2E+2 1.5e-05 0.5f 1.F 0 -0 1e12 -1e12"),
            Numbers({1, 0.5, 1, -0.25, 1e-3, 200, 1.5e-5, 0.5, 1, 0, 0, 1e12, -1e12}));
  EXPECT_EQ(taps("1/9 -1/4 1.0f/16.0f"), Numbers({1.0 / 9, -0.25, 0.0625}));
}

TEST(KernelText, ReadsCommasThatCannotBeDecimal) {
  EXPECT_EQ(taps("1,2,1"), Numbers({1, 2, 1}));
  EXPECT_EQ(taps("0,-1, 0"), Numbers({0, -1, 0}));
  EXPECT_EQ(taps("0.25,0.5, 0.25"), Numbers({0.25, 0.5, 0.25}));
}

TEST(KernelText, ReadsMatricesAsProgramsPrintThem) {
  for (const char* text :
       {"1 2 3; 4 5 6; 7 8 9", "1,2,3;4,5,6;7,8,9;", "1 2 3\n4 5 6\n7 8 9",
        "1\t2\t3\r\n4\t5\t6\r\n7\t8\t9\r\n", "\n1 2 3;\n\n4 5 6;\n7 8 9;\n", "1 2 3\r4 5 6\r7 8 9",
        "[1 2 3] [4 5 6] [7 8 9]", "[1 2 3]; [4 5 6]; [7 8 9];", "[[1,2,3],[4,5,6],[7,8,9],]",
        "((1, 2, 3), (4, 5, 6), (7, 8, 9))", "[[1. 2. 3.]\n [4. 5.\n  6.]\n [7. 8. 9.]]",
        "array([[1, 2, 3],\n       [4, 5, 6],\n       [7, 8, 9]])",
        "np.array([[1, 2, 3], [4, 5, 6], [7, 8, 9]], np.float32)", "[1 2 3; 4 5 6; 7 8 9];",
        "[1 2 3\n 4 5 6\n 7 8 9]", "[1, 2, 3;\n 4, 5, 6;\n 7, 8, 9]",
        "{{1.f, 2.f, 3.f}, {4, 5, 6}, {7, 8, 9}};", "{\n  1, 2, 3,\n  4, 5, 6,\n  7, 8, 9,\n}",
        "'1 2 3; 4 5 6; 7 8 9'"}) {
    const KernelMatrix matrix = kernel(text);
    EXPECT_EQ(std::pair(matrix.width, matrix.height), std::pair(3, 3)) << text;
    EXPECT_EQ(matrix.taps, Numbers({1, 2, 3, 4, 5, 6, 7, 8, 9})) << text;
  }
}

TEST(KernelText, TellsARowFromAColumn) {
  EXPECT_EQ(kernel("1 2 3").width, 3);
  EXPECT_EQ(kernel("[[1 2\n 3]]").width, 3);
  EXPECT_EQ(kernel("1; 2; 3").height, 3);
  EXPECT_EQ(kernel("1\n2\n3").height, 3);
}

TEST(KernelText, ReadsTheLargestSizes) {
  EXPECT_EQ(taps(repeated("1 ", 255)), Numbers(255, 1));
  EXPECT_EQ(kernel(repeated(repeated("1 ", 31) + ';', 31)).taps, Numbers(961, 1));
}

TEST(KernelText, FindsNoTapsInBlankText) {
  for (const char* text : {"", " \t\r\n", "\"\"", "[]", "[ ];"}) {
    EXPECT_EQ(taps(text), Numbers{}) << text;
    EXPECT_EQ(kernel(text).taps, Numbers{}) << text;
  }
}

TEST(KernelText, NamesWhatIsWrongWithTheText) {
  const Causes causes{
      {"1 nan 1", "'nan' is not a finite number"},
      {"1 -Inf 1", "'-Inf' is not a finite number"},
      {"1 2e12 1", "'2e12' is too large"},
      {"1 1/1e-20 1", "too large"},
      {"1 1e999 1", "'1e999' is out of range"},
      {"1 1/0 1", "'1/0' divides by zero"},
      {"1-2 1", "'1-2' is not a number"},
      {"1 - 2", "'-' is not a number"},
      {"1 +-2 1", "'+-2' is not a number"},
      {"1 0x10 1", "'0x10' is not a number"},
      {"1 1.2.3 1", "'1.2.3' is not a number"},
      {"1 2e 1", "'2e' is not a number"},
      {"1 / 9", "'/' is not a number"},
      {"1 1/2/3 1", "'1/2/3' is not a number"},
      {"1 two 1", "'two' is not a number"},
      {"\"1 2 1", "'\"1' is not a number"},
      {"[1 2 ... 1]", "'...' is not a number"},
      {"1 \xFF 1", "'\\xFF' is not a number"},
      {"1,,2,1", "is empty"},
      {",1,2,1", "is empty"},
      {"1;;2;1", "is empty"},
      {"[[1], [], [2], [1]]", "is empty"},
      {"[1 2 1", "'[' has no closing bracket"},
      {"1 2 1]", "']' has no matching opening bracket"},
      {"[1 2 1)", "')' has no matching opening bracket"},
      {"[[[[1]]]]", "nested too deeply"},
      {"[[[1]], [[2]], [[1]]]", "brackets within"},
      {"k = [1 2 1]", "'k =' is outside the brackets"},
      {"[1 2 1] / 4", "'/ 4' is outside the brackets"},
      {"np.array([1, 2, 1], float) / (4)", "outside the brackets"},
      {"[1 2 1;2 4 2;1 2 1]/16", "'/16' is outside the brackets"},
      {"np.array([[1,2,1],[2,4,2],[1,2,1]])/16", "'/16' is outside the brackets"},
      {"1;2;1\n2;4;2\n1;2;1", "both ';' and line breaks"},
      {"1,2,1 2,4,2 1,2,1", "in groups"},
      {"1 2 1, 2 4 2, 1 2 1", "in groups"},
      {"0,25 0,5 0,25", "'0,25' may have a decimal comma"},
      {"0,25, 1, 0,25", "decimal comma"},
      {"0,25;1;0,25", "decimal comma"},
      {"-0,5\n2\n-0,5", "decimal comma"},
      {"0,05,1,0,05", "decimal comma"},
      {"1 1\u202F000", "do not group digits"},
  };
  expect_refused(taps, "horizontal", causes);
  expect_refused(kernel, "kernel", causes);
}

TEST(KernelText, NamesWhatIsWrongWithTheShape) {
  expect_refused(taps, "horizontal",
                 {{"1 2 3 4", "4 taps have no centre; the count must be odd"},
                  {repeated("1 ", 257), "257 taps are too many; the limit is 255"},
                  {"1 2 1; 2 4 2; 1 2 1", "a matrix of 3 rows"},
                  {"1 2 1\n2 4 2\n1 2 1", "a matrix of 3 rows"},
                  {"[[1, 2, 1], [2, 4]]", "a matrix of 2 rows"}});
  expect_refused(kernel, "kernel",
                 {{"1 2 3 4", "4 columns have no centre; the count must be odd"},
                  {"1 2 1; 1 2 1", "2 rows have no centre"},
                  {"1 2 1; 1 2; 1 2 1", "row 1 has 3 and row 2 has 2"},
                  {repeated("1 ", 33), "33 columns are too many; the limit is 31"},
                  {repeated("1;", 33), "33 rows are too many; the limit is 31"}});
}

TEST(KernelText, KeepsMessagesShortAndPrintable) {
  for (const char* piece : {"x", "\u00E9", "\xC3", "\x01", "[", "9", "1 "}) {
    const std::string message = complaint_of(kernel, repeated(piece, 100000));
    EXPECT_TRUE(!message.empty() && is_fit_to_show(message)) << message;
  }
}

TEST(KernelText, MakesASoundKernelOrAMessageOfAnyText) {
  const std::vector<std::string> pieces{"1",  "1 ", "0", "2, ", " ",    ",",     ";",
                                        "\n", "[",  "]", "(",   ")",    "-",     "+",
                                        ".",  "e",  "/", "\"",  "\xE2", "array("};
  std::mt19937 random(1);
  for (int attempt = 0; attempt < 20000; ++attempt) {
    std::string text;
    for (int left = attempt % 9; left > 0; --left) text += pieces[random() % pieces.size()];
    const std::string message = complaint_of(kernel, text);
    ASSERT_TRUE(is_fit_to_show(message)) << text;
    if (!message.empty()) continue;
    const KernelMatrix matrix = kernel(text);
    ASSERT_EQ(std::ssize(matrix.taps), matrix.width * matrix.height) << text;
    ASSERT_TRUE(matrix.taps.empty() || matrix.taps.size() % 2 == 1) << text;
  }
}

}  // namespace
}  // namespace cufilters
