// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

namespace cufilters::test {

/// A rectangle of values.
template <typename Value>
class Grid {
 public:
  Grid(int width, int height, Value value = {})
      : width_(width), height_(height), values_(static_cast<std::size_t>(width) * height, value) {}

  int width() const { return width_; }
  int height() const { return height_; }
  Value& at(int x, int y) { return values_[index(x, y)]; }
  const Value& at(int x, int y) const { return values_[index(x, y)]; }
  const std::vector<Value>& values() const { return values_; }

  bool operator==(const Grid&) const = default;

 private:
  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }

  int width_;
  int height_;
  std::vector<Value> values_;
};

/// The grid of `value_at(x, y)`, which is called in reading order.
template <typename ValueAt>
auto make_grid(int width, int height, ValueAt value_at) {
  Grid<std::invoke_result_t<ValueAt, int, int>> grid(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) grid.at(x, y) = value_at(x, y);
  }
  return grid;
}

template <typename Value, typename Function>
auto transformed(const Grid<Value>& grid, Function function) {
  return make_grid(grid.width(), grid.height(),
                   [&](int x, int y) { return function(grid.at(x, y)); });
}

}  // namespace cufilters::test
