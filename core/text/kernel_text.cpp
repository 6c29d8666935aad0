// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/text/kernel_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "core/ops/convolve.h"
#include "core/text/typed_text.h"

namespace cufilters {
namespace {

using Row = std::vector<double>;

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kMostTaps = 2 * SeparableKernel::kMaxRadius + 1;
constexpr std::size_t kLongestSide = 2 * Convolve::kMaxRadius + 1;

constexpr std::string_view kOpeners = "[{(";
constexpr std::string_view kClosers = "]})";  // in the same order
constexpr std::string_view kBrackets = "[{(]})";

bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

std::string_view without_last(char mark, std::string_view text) {
  text = trimmed(text);
  if (text.ends_with(mark)) text.remove_suffix(1);
  return trimmed(text);
}

/// NumPy prints `array([...], dtype=float32)`.
std::string_view without_array_call(std::string_view text) {
  for (const std::string_view call : {"array(", "np.array(", "numpy.array("}) {
    if (!text.starts_with(call) || !text.ends_with(')')) continue;
    const std::string_view arguments = text.substr(call.size(), text.size() - call.size() - 1);
    const std::string_view list = arguments.substr(0, arguments.rfind(']') + 1);
    const std::string_view options = trimmed(arguments.substr(list.size()));
    const bool only_options = options.starts_with(',') && options.find_first_of("*/") == kNowhere;
    if (options.empty() || only_options) return trimmed(list);
  }
  return text;
}

void check_brackets(std::string_view text) {
  constexpr std::size_t kDeepest = 3;
  std::string open;
  for (const char character : text) {
    if (kOpeners.find(character) != kNowhere) open += character;
    if (open.size() > kDeepest) throw Unreadable("the brackets are nested too deeply");
    const std::size_t kind = kClosers.find(character);
    if (kind == kNowhere) continue;
    if (!open.ends_with(kOpeners[kind])) {
      throw Unreadable(quoted({&character, 1}), " has no matching opening bracket");
    }
    open.pop_back();
  }
  if (!open.empty()) throw Unreadable(quoted({&open.back(), 1}), " has no closing bracket");
}

bool has_brackets(std::string_view text) {
  return text.find_first_of(kBrackets) != kNowhere;
}

/// Whether text with balanced brackets lies wholly within one pair.
bool is_enclosed(std::string_view text) {
  int depth = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (kOpeners.find(text[index]) != kNowhere) ++depth;
    if (kClosers.find(text[index]) != kNowhere) --depth;
    if (depth == 0) return index > 0 && index + 1 == text.size();
  }
  return false;
}

std::string_view contents_of(std::string_view enclosed) {
  return trimmed(enclosed.substr(1, enclosed.size() - 2));
}

/// `text` is all or part of `word`, which is what a message shows.
double read_decimal(std::string_view text, std::string_view word) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string_view suffix = text.substr(end - text.data());
  if (error == std::errc::invalid_argument || !(suffix.empty() || suffix == "f" || suffix == "F")) {
    throw Unreadable(quoted(word), " is not a number");
  }
  if (error == std::errc::result_out_of_range) throw Unreadable(quoted(word), " is out of range");
  if (!std::isfinite(value)) throw Unreadable(quoted(word), " is not a finite number");
  if (text.starts_with('-')) text.remove_prefix(1);
  if (text.size() > 1 && text[0] == '0' && is_digit(text[1])) {
    throw Unreadable(quoted(word),
                     " starts with a zero, as if it were the end of a number; write a decimal "
                     "point, not a decimal comma, and do not group digits");
  }
  return value;
}

double read_number(std::string_view word) {
  const std::size_t slash = word.find('/');
  double value = read_decimal(word.substr(0, slash), word);
  if (slash != kNowhere) {
    const double divisor = read_decimal(word.substr(slash + 1), word);
    if (divisor == 0) throw Unreadable(quoted(word), " divides by zero");
    value /= divisor;
  }
  if (std::abs(value) > kLargestTap)
    throw Unreadable(quoted(word), " is too large; the limit is 1e12");
  return value;
}

/// "0,25" may be one number or two. "1,2,1", "1,-2" and "0.5,1" leave no doubt.
void refuse_decimal_commas(std::string_view row) {
  for (std::string_view word : split(row, kSpaces)) {
    word = trimmed(word, ",");
    const std::size_t comma = word.find(',');
    if (comma == kNowhere || comma != word.rfind(',') || word.find('.') != kNowhere) continue;
    if (is_digit(word[comma - 1]) && is_digit(word[comma + 1])) {
      throw Unreadable(quoted(word),
                       " may have a decimal comma; write a decimal point, or a space after a comma "
                       "between two numbers");
    }
  }
}

/// "1,2,1 2,4,2 1,2,1" and "1 2 1, 2 4 2, 1 2 1" may be one row or three.
void refuse_grouped_row(std::string_view row) {
  const auto count_groups = [&](std::string_view between, std::string_view within) {
    return std::ranges::count_if(split(row, between), [&](std::string_view group) {
      const auto is_number = [](std::string_view word) { return !word.empty(); };
      return std::ranges::count_if(split(group, within), is_number) >= 3;
    });
  };
  if (count_groups(kSpaces, ",") > 1 || count_groups(",", kSpaces) > 1) {
    throw Unreadable(
        "the numbers are in groups, which may be rows; put ';' between rows, and one kind of "
        "separator between numbers");
  }
}

Row read_row(std::string_view text) {
  if (trimmed(text).empty()) throw Unreadable("a row is empty");
  refuse_decimal_commas(text);
  refuse_grouped_row(text);
  Row row;
  for (const std::string_view entry : split(without_last(',', text), ",")) {
    if (trimmed(entry).empty()) throw Unreadable("an entry before a comma is empty");
    for (const std::string_view word : split(entry, kSpaces)) {
      if (!word.empty()) row.push_back(read_number(word));
    }
  }
  return row;
}

struct Table {
  std::vector<Row> rows;
  bool may_be_wrapped = false;  // only line breaks part the rows
};

/// Many spreadsheets write "1;2;1" for a row, which would be read as a column.
void refuse_semicolons_between_numbers(std::string_view text) {
  const auto is_such_a_row = [](std::string_view line) {
    return without_last(';', line).find(';') != kNowhere;
  };
  if (std::ranges::count_if(split(text, "\n"), is_such_a_row) > 1) {
    throw Unreadable(
        "both ';' and line breaks part rows; between the numbers of a row put spaces or commas");
  }
}

/// Rows parted by semicolons or line breaks.
Table read_bare_rows(std::string_view text) {
  text = without_last(';', text);
  if (text.empty()) return {};
  refuse_semicolons_between_numbers(text);
  Table table{.rows = {}, .may_be_wrapped = text.find(';') == kNowhere};
  for (const std::string_view part : split(text, ";")) {
    if (trimmed(part).empty()) throw Unreadable("a row before a semicolon is empty");
    for (const std::string_view line : split(part, "\n")) {
      if (!trimmed(line).empty()) table.rows.push_back(read_row(line));
    }
  }
  return table;
}

/// Rows in brackets of their own. NumPy wraps long ones, so here a line break parts nothing.
Table read_bracketed_rows(std::string_view text) {
  Table table;
  while (!text.empty()) {
    const std::size_t start = text.find_first_of(kOpeners);
    if (start != 0)
      throw Unreadable(quoted(trimmed(text.substr(0, start))), " is outside the brackets");
    const std::string_view row = text.substr(0, text.find_first_of(kClosers) + 1);
    if (!is_enclosed(row)) throw Unreadable("a row has brackets within its own");
    table.rows.push_back(read_row(contents_of(row)));
    text = trimmed(text.substr(row.size()));
    if (text.starts_with(',') || text.starts_with(';')) text = trimmed(text.substr(1));
  }
  return table;
}

void refuse_factor_after_brackets(std::string_view text) {
  const std::size_t closer = text.find_last_of(kClosers);
  const std::string_view rest = closer == kNowhere ? "" : trimmed(text.substr(closer + 1));
  if (rest.starts_with('/') || rest.starts_with('*')) {
    throw Unreadable(quoted(rest),
                     " is outside the brackets; leave it out, and 'normalize' divides by the sum");
  }
}

Table read_table(std::string_view typed) {
  const std::string plain = in_plain_characters(typed);
  std::string_view text = without_last(',', without_last(';', without_quotes(plain)));
  text = without_array_call(text);
  check_brackets(text);
  refuse_factor_after_brackets(text);
  if (is_enclosed(text)) text = contents_of(text);
  while (is_enclosed(text) && has_brackets(contents_of(text))) text = contents_of(text);
  return has_brackets(text) ? read_bracketed_rows(text) : read_bare_rows(text);
}

void check_count(std::size_t count, std::string_view things, std::size_t most) {
  if (count > most) throw Unreadable(count, " ", things, " are too many; the limit is ", most);
  if (count % 2 == 0)
    throw Unreadable(count, " ", things, " have no centre; the count must be odd");
}

Row joined(const std::vector<Row>& rows) {
  Row taps;
  for (const Row& row : rows) taps.insert(taps.end(), row.begin(), row.end());
  return taps;
}

Row as_taps(const Table& table) {
  const std::vector<Row>& rows = table.rows;
  if (rows.empty()) return {};
  Row taps = joined(rows);
  const bool is_one_line = rows.size() == 1 || rows.size() == taps.size();
  const bool is_rectangle =
      std::ranges::all_of(rows, [&](const Row& row) { return row.size() == rows[0].size(); });
  if (!is_one_line && (is_rectangle || !table.may_be_wrapped)) {
    throw Unreadable("this is a matrix of ", rows.size(),
                     " rows, not a list of taps; give it as 'kernel', or put the taps on one line");
  }
  check_count(taps.size(), "taps", kMostTaps);
  return taps;
}

KernelMatrix as_matrix(const Table& table) {
  const std::vector<Row>& rows = table.rows;
  if (rows.empty()) return {};
  const std::size_t width = rows[0].size();
  for (std::size_t index = 1; index < rows.size(); ++index) {
    if (rows[index].size() == width) continue;
    throw Unreadable("the rows differ in length: row 1 has ", width, " and row ", index + 1,
                     " has ", rows[index].size());
  }
  check_count(width, "columns", kLongestSide);
  check_count(rows.size(), "rows", kLongestSide);
  return {static_cast<int>(width), static_cast<int>(rows.size()), joined(rows)};
}

template <typename Result>
Result read(std::string_view property, std::string_view text, Result (*shape)(const Table&)) {
  try {
    return shape(read_table(text));
  } catch (const Unreadable& cause) {
    throw std::invalid_argument(std::string(property) + ": " + cause.what());
  }
}

}  // namespace

std::vector<double> read_taps(std::string_view property, std::string_view text) {
  return read(property, text, as_taps);
}

KernelMatrix read_kernel(std::string_view property, std::string_view text) {
  return read(property, text, as_matrix);
}

}  // namespace cufilters
