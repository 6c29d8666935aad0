// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/markdown.h"

#include <exception>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

namespace cufilters::bench {
namespace {

int printed_rows = 0;

}  // namespace

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string time_text(Microseconds time) {
  return fixed(time.count(), time.count() < 100 ? 1 : 0);
}

std::string size_text(Size size) {
  return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

const char* verdict(bool met) {
  return met ? "yes" : "**no**";
}

void append(Cells& cells, const Cells& more) {
  cells.insert(cells.end(), more.begin(), more.end());
}

int rows_printed() {
  return printed_rows;
}

Table::Table(std::string title, Cells headings, const Options& options)
    : title_(std::move(title)), headings_(std::move(headings)), chosen_(options.rows) {}

void Table::add(const std::string& name, const std::function<Cells()>& measure) {
  if (!std::regex_search(name, chosen_)) return;
  ++printed_rows;
  if (!std::exchange(begun_, true)) print_head();
  Cells cells(headings_.size() - 1);
  try {
    cells = measure();
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
    cells.back() = "**failed**";
    all_right_ = false;
  }
  std::cout << "| " << name << " |";
  for (const std::string& cell : cells) std::cout << ' ' << cell << " |";
  std::cout << '\n' << std::flush;
}

void Table::print_head() const {
  std::string rule = "|";
  std::cout << '\n' << title_ << "\n\n|";
  for (const std::string& heading : headings_) {
    const bool to_the_right = heading.ends_with(':');
    std::cout << ' ' << heading.substr(0, heading.size() - (to_the_right ? 1 : 0)) << " |";
    rule += to_the_right ? "--:|" : "---|";
  }
  std::cout << '\n' << rule << '\n' << std::flush;
}

}  // namespace cufilters::bench
