// SPDX-License-Identifier: LGPL-2.1-or-later
// The pieces of a Markdown table.
#pragma once

#include <functional>
#include <regex>
#include <string>
#include <vector>

#include "bench/bench.h"

namespace cufilters::bench {

using Cells = std::vector<std::string>;

std::string fixed(double value, int decimals);
/// In microseconds.
std::string time_text(Microseconds time);
std::string size_text(Size size);
const char* verdict(bool met);
void append(Cells& cells, const Cells& more);

/// In all tables so far.
int rows_printed();

/// Prints each row as soon as it is measured, and the head before the first.
class Table {
 public:
  /// A heading that ends in a colon has its column aligned to the right.
  Table(std::string title, Cells headings, const Options& options);

  /// Does nothing unless the options choose the name, which is the first cell. If `measure` throws,
  /// the row says so and the cause is printed.
  void add(const std::string& name, const std::function<Cells()>& measure);
  bool all_right() const { return all_right_; }

 private:
  void print_head() const;

  std::string title_;
  Cells headings_;
  std::regex chosen_;
  bool begun_ = false;
  bool all_right_ = true;
};

}  // namespace cufilters::bench
