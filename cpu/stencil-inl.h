// SPDX-License-Identifier: LGPL-2.1-or-later
// The loop of small square filters whose work on one row serves every window that holds the row.
// A filter supplies:
//
//   Sample, kRadius
//   kStep                       the samples that a digest covers
//   Digest digest(at, pixel)    the work on one row; `pixel` is the distance between neighbours
//   combine(others, newest)     a vector of results; the other rows come in no set order
#if defined(CUFILTERS_CPU_STENCIL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_STENCIL_INL_H
#undef CUFILTERS_CPU_STENCIL_INL_H
#else
#define CUFILTERS_CPU_STENCIL_INL_H
#endif

#include <array>

#include "cpu/driver.h"
#include "cpu/filter_rows.h"
#include "cpu/prefetch.h"
#include "cpu/simd-inl.h"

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
    RowWriter<Sample> writer(tile);
    Kept* kept = tile.scratch.take<Kept>(ceil_div(tile.samples(), Filter::kStep));
    auto* discarded = take_row<Sample>(tile.scratch, tile.samples());
    int oldest = 0;
    for (int y = tile.top - kKeptRows; y < tile.bottom; ++y) {
      const auto make_row = [&](Sample* results) {
        filter_row(reader.read(y + kRadius), tile, y, kept, oldest, results);
      };
      if (y < tile.top) {
        make_row(discarded);
      } else {
        writer.write(y, make_row);
      }
      oldest = (oldest + 1) % kKeptRows;
    }
  }

  static void filter_row(const Sample* row, const Tile& tile, int y, Kept* kept, int oldest,
                         Sample* results) {
    const int count = tile.samples();
    const int pixel = tile.channels();
    // These filters are as quick as memory. Fetching a row sooner than the reader and the writer
    // would, a little at each step, lets the waits overlap the arithmetic.
    const std::uint8_t* next_source = upcoming_row(y + kRadius + 1, tile.pass.source, tile);
    const std::uint8_t* next_target = upcoming_row(y + 1, tile.pass.target, tile);
    for (int i = 0; i < count; i += Filter::kStep, ++kept) {
      prefetch(next_source + i * sizeof(Sample));
      prefetch(next_target + i * sizeof(Sample));
      Digest newest = Filter::digest(row + i, pixel);
      const auto filtered = Filter::combine(*kept, newest);
      (*kept)[oldest] = newest;
      store(filtered, results + i);
    }
  }
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
