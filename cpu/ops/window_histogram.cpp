// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/ops/window_histogram.h"

#include <array>
#include <cstdint>
#include <span>

#include "cpu/filter_rows.h"

namespace cufilters::cpu {
namespace {

using Sample = std::uint16_t;

/// Counts up to 255 x 255 values. It keeps track of how many lie below a pivot near the last
/// answer, so that a search need not start from 0.
class Histogram {
 public:
  Histogram() = default;
  Histogram(int depth, Scratch& scratch) : bins_(scratch.take<Count>(1 << depth)) {}

  void add(Sample value) {
    ++bins_[value];
    below_pivot_ += static_cast<int>(value < pivot_);
  }

  void remove(Sample value) {
    --bins_[value];
    below_pivot_ -= static_cast<int>(value < pivot_);
  }

  Sample value_at(int index) {
    while (below_pivot_ > index) {
      pivot_ -= kPivotStride;
      below_pivot_ -= sum<kPivotStride>(pivot_);
    }
    skip_to<kPivotStride>(index, pivot_, below_pivot_);
    int value = pivot_;
    int below = below_pivot_;
    skip_to<8>(index, value, below);
    skip_to<1>(index, value, below);
    return value;
  }

 private:
  using Count = std::uint16_t;
  static constexpr int kPivotStride = 64;

  template <int Bins>
  Count sum(int first) const {
    Count total = 0;
    for (int bin = 0; bin < Bins; ++bin) total += bins_[first + bin];
    return total;
  }

  /// Raises `value` to the start of the group of `Bins` that holds `index`.
  template <int Bins>
  void skip_to(int index, int& value, int& below) const {
    for (int group = sum<Bins>(value); below + group <= index; group = sum<Bins>(value)) {
      below += group;
      value += Bins;
    }
  }

  Count* bins_ = nullptr;
  int pivot_ = 0;
  int below_pivot_ = 0;
};

/// One channel's window. It winds down the tile, to the right on one row and to the left on the
/// next, so that its histogram is never built a second time.
class WindingWindow {
 public:
  WindingWindow() = default;
  WindingWindow(const Rank& op, const Tile& tile, int channel)
      : op_(op),
        pixel_(tile.channels()),
        reach_(op.window.radius_x * pixel_),
        travel_(tile.width - 1),
        centre_(channel),
        step_(pixel_),
        histogram_(tile.pass.format.depth, tile.scratch) {}

  void add_row(const Sample* row) {
    for (int i = centre_ - reach_; i <= centre_ + reach_; i += pixel_) histogram_.add(row[i]);
  }

  /// Crosses the tile, and then lets go of the top row.
  void select_row(Rows<Sample> rows, Sample* results) {
    const int front = step_ * op_.window.radius_x;
    results[centre_] = histogram_.value_at(op_.index);
    for (int moves = 0; moves < travel_; ++moves) {
      const int leaving = centre_ - front;
      centre_ += step_;
      const int entering = centre_ + front;
      for (int row = 0; row < op_.window.height(); ++row) {
        histogram_.remove(rows[row][leaving]);
        histogram_.add(rows[row][entering]);
      }
      results[centre_] = histogram_.value_at(op_.index);
    }
    step_ = -step_;
    for (int i = centre_ - reach_; i <= centre_ + reach_; i += pixel_)
      histogram_.remove(rows[0][i]);
  }

 private:
  Rank op_{};
  int pixel_ = 0;
  int reach_ = 0;
  int travel_ = 0;  // in pixels; the other distances are in samples
  int centre_ = 0;
  int step_ = 0;
  Histogram histogram_;
};

}  // namespace

void select_by_window_histogram(const Rank& op, const Tile& tile) {
  std::array<WindingWindow, kMaxChannels> all_windows;
  int count = 0;
  for (int channel = 0; channel < tile.channels(); ++channel) {
    if (has_channel(tile.pass.channels, channel)) all_windows[count++] = {op, tile, channel};
  }
  const std::span windows(all_windows.data(), count);

  RowReader<Sample> reader(tile, op.window.radius_x, op.window.height());
  RowWriter<Sample> writer(tile);
  const auto enter = [&](int y) {
    const Sample* row = reader.read(y);
    for (WindingWindow& window : windows) window.add_row(row);
  };
  slide_down(tile, op.window.radius_y, enter, [&](int y) {
    writer.write(y, [&](Sample* results) {
      for (WindingWindow& window : windows) window.select_row(reader.rows(), results);
    });
  });
}

}  // namespace cufilters::cpu
