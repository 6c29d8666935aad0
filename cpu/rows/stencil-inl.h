// SPDX-License-Identifier: LGPL-2.1-or-later
// The loop of small square filters whose work on one row serves every window that holds the row.
// A filter supplies:
//
//   Sample, kRadius
//   kStep                       the samples that a digest covers
//   Digest digest(at, pixel)    the work on one row, as an array of vectors; `pixel` is the
//                               distance between neighbours
//   combine(others, newest)     a vector of results; the other rows come in no set order
#if defined(CUFILTERS_CPU_ROWS_STENCIL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_ROWS_STENCIL_INL_H
#undef CUFILTERS_CPU_ROWS_STENCIL_INL_H
#else
#define CUFILTERS_CPU_ROWS_STENCIL_INL_H
#endif

#include <array>
#include <cstddef>

#include "cpu/rows/filter_rows.h"
#include "cpu/rows/prefetch.h"
#include "cpu/rows/simd-inl.h"
#include "cpu/runtime/driver.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

template <typename Filter>
class Stencil {
 public:
  static void apply(const Pass& pass, Driver& driver) {
    constexpr Footprint kFootprint{{kRadius, kRadius},
                                   sizeof(Kept) / Filter::kStep + 2 * sizeof(Sample)};
    driver.for_each_tile(pass, kFootprint, filter_tile);
  }

 private:
  using Sample = typename Filter::Sample;
  using Digest = typename Filter::Digest;
  static constexpr int kRadius = Filter::kRadius;
  static constexpr int kKeptRows = 2 * kRadius;
  using Kept = std::array<Digest, kKeptRows>;

  static void filter_tile(const Tile& tile) {
    RowReader<Sample> reader(tile, kRadius, 1);
    RowWriter<Sample> writer(tile, Prefetching::by_lookahead);
    Kept* kept = tile.scratch.take<Kept>(ceil_div(tile.samples(), Filter::kStep));
    auto* discarded = take_row<Sample>(tile.scratch, tile.samples());
    int oldest = 0;
    for (int y = tile.top - kKeptRows; y < tile.bottom; ++y) {
      const auto make_row = [&](Sample* results) {
        const Lookahead lookahead(tile, y, kRadius);
        for (const auto& part : reader.read_in_parts(y + kRadius)) {
          filter_part(part, tile.channels(), lookahead, kept, oldest, results);
        }
      };
      if (y < tile.top) {
        make_row(discarded);
      } else {
        writer.write(y, make_row);
      }
      oldest = (oldest + 1) % kKeptRows;
    }
  }

  static void filter_part(RowPart<Sample> part, int pixel, Lookahead lookahead, Kept* kept,
                          int oldest, Sample* results) {
    kept += part.begin / Filter::kStep;
    for (std::ptrdiff_t i = part.begin; i < part.end; i += Filter::kStep, ++kept) {
      lookahead.fetch<Sample, Filter::kStep>(i);
      Digest newest = Filter::digest(part.row + i, pixel);
      const auto filtered = Filter::combine(*kept, newest);
      // GCC 12 would copy the whole array through the general registers.
      for (std::size_t v = 0; v < newest.size(); ++v) (*kept)[oldest][v] = newest[v];
      store(filtered, results + i);
    }
  }
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
