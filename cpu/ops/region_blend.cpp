// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/ops/region_blend.h"
#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {
namespace {

using Run = RegionBlend::Run;
constexpr int kRunPixels = RegionBlend::kRunPixels;
static_assert(kBlock % kRunPixels == 0, "a tile starts where a run does");

class TileBlender {
 public:
  TileBlender(const RegionBlend& op, Rectangles rectangles, const Tile& tile)
      : op_(op),
        rectangles_(rectangles),
        pass_(tile.pass),
        run_bytes_(RegionBlend::run_bytes(pass_.format)),
        first_byte_(tile.left * pass_.format.pixel_bytes()),
        bytes_(tile.width * pass_.format.pixel_bytes()),
        left_(first_byte_ / run_bytes_ * kRunPixels),
        runs_(ceil_div(bytes_, run_bytes_)),
        first_row_{tile.scratch.take<Run>(runs_)},
        second_row_{tile.scratch.take<Run>(runs_)},
        filtered_(tile.scratch.take_stale<FilteredRun>(runs_)),
        pixels_of_byte_(tile.scratch.take<Run>(run_bytes_)) {
    for (int byte = 0; byte < run_bytes_; ++byte) {
      pixels_of_byte_[byte] = RegionBlend::pixels_of_byte(byte, pass_.format);
    }
  }

  void blend_row(int y) {
    const auto [first, second] = op_.rows_under(y, pass_.format);
    if (!first_row_.holds(first) || !second_row_.holds(second)) find_filtered(first, second);

    const std::uint8_t* source = pass_.source.row(y) + first_byte_;
    std::uint8_t* target = pass_.target.row(y) + first_byte_;
    int done = 0;
    for (const auto [begin, pixels] : std::span(filtered_, filtered_count_)) {
      if (begin > done) std::memcpy(target + done, source + done, begin - done);
      done = std::min(begin + run_bytes_, bytes_);
      if (pixels != ~Run{0}) blend_part(pixels, source + begin, target + begin, done - begin);
    }
    std::memcpy(target + done, source + done, bytes_ - done);
  }

 private:
  struct FilteredRun {
    int first_byte;
    Run pixels;
  };

  /// The rectangles' pixels in each of the luma rows [top, bottom).
  struct MarkedRow {
    Run* runs;
    int top = 0;
    int bottom = 0;

    bool holds(int y) const { return y >= top && y < bottom; }
  };

  void find_filtered(int first, int second) {
    mark(first, first_row_);
    mark(second, second_row_);
    filtered_count_ = 0;
    for (int run = 0; run < runs_; ++run) {
      const Run pixels =
          op_.to_filter(left_ + run * kRunPixels, first_row_.runs[run], second_row_.runs[run]);
      if (pixels != 0) filtered_[filtered_count_++] = {run * run_bytes_, pixels};
    }
  }

  void mark(int y, MarkedRow& row) const {
    if (row.holds(y)) return;
    row = {row.runs, y, op_.height};
    std::fill_n(row.runs, runs_, 0);
    const int right = left_ + runs_ * kRunPixels;
    for (const Rectangle& part : rectangles_) {
      if (part.bottom > y) row.bottom = std::min(row.bottom, part.top > y ? part.top : part.bottom);
      if (!part.meets(left_, y, right, y + 1)) continue;
      const int end = std::min(part.right, right);
      for (int x = std::max(part.left & -kRunPixels, left_); x < end; x += kRunPixels) {
        row.runs[(x - left_) / kRunPixels] |= RegionBlend::pixels_in_run(x, part.left, part.right);
      }
    }
  }

  void blend_part(Run filtered, const std::uint8_t* source, std::uint8_t* target, int bytes) const {
    const Run* pixels = pixels_of_byte_;
    for (int i = 0; i < bytes; ++i) {
      // Loading both lets the compiler use vectors.
      const std::uint8_t original = source[i];
      const std::uint8_t result = target[i];
      target[i] = (filtered & pixels[i]) != 0 ? result : original;
    }
  }

  const RegionBlend& op_;
  Rectangles rectangles_;
  const Pass& pass_;
  int run_bytes_;
  int first_byte_;
  int bytes_;
  int left_;  // in luma pixels
  int runs_;
  MarkedRow first_row_;
  MarkedRow second_row_;
  FilteredRun* filtered_;  // in the marked rows
  int filtered_count_ = 0;
  Run* pixels_of_byte_;
};

}  // namespace

template <>
void run(const RegionBlend& op, const Pass& pass, Driver& driver) {
  for (std::size_t i = 0; i < pass.outputs.size(); ++i) {
    const Pass plane{pass.inputs[i].format, pass.inputs[i].plane, pass.outputs[i].plane};
    driver.for_each_tile(plane, {}, [&](const Tile& tile) {
      TileBlender blender(op, RegionBlend::rectangles_of(pass), tile);
      for (int y = tile.top; y < tile.bottom; ++y) blender.blend_row(y);
    });
  }
}

}  // namespace cufilters::cpu
