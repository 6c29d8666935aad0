// SPDX-License-Identifier: LGPL-2.1-or-later
// Takes a plane through its tiles, in regions that fit the second-level cache.
#include "core/ops/tile_filters.h"

#include "core/ops/portable/noise_model.h"
#include "cpu/rows/prefetch.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/tile_filters.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

#include "core/ops/portable/transform-inl.h"
// It builds on that.
#include "core/ops/portable/tile_filters-inl.h"
// And this on both.
#include "cpu/ops/tile_filters/tile_stack-inl.h"

template <std::size_t First, std::size_t... Lane>
HWY_INLINE Ints every_second(Ints low, Ints high, std::index_sequence<Lane...> /*lanes*/) {
  return Ints{(Lane < kLanes / 2 ? low : high)[(First + 2 * Lane) % kLanes]...};
}

/// A lane gets four neighbouring samples, one in each vector.
HWY_INLINE std::array<Ints, kTileStep> dealt(const std::uint16_t* samples) {
  const auto low = load_lanes<Ints>(samples);
  const auto high = load_lanes<Ints>(samples + 2 * kLanes);
  const Ints first = every_second<0>(low, high, std::make_index_sequence<kLanes>());
  const Ints second = every_second<1>(low, high, std::make_index_sequence<kLanes>());
  return {first & 0xFFFF, first >> 16 & 0xFFFF, second & 0xFFFF, second >> 16 & 0xFFFF};
}

/// A part of a plane, with the tiles that cover it.
class Region {
 public:
  Region(const TiledPlane& plane, int lattices, int part, Scratch& scratch)
      : plane_(plane),
        lattices_(lattices),
        left_(part % ceil_div(plane.picture.width, kWidth) * kWidth),
        top_(part / ceil_div(plane.picture.width, kWidth) * kHeight),
        width_(std::min(kWidth, plane.picture.width - left_)),
        height_(std::min(kHeight, plane.picture.height - top_)),
        columns_(round_up(tiles_over(width_), kLanes)),
        rows_(tiles_over(height_)),
        values_(scratch),
        sums_(scratch),
        variances_(scratch.take_stale<TileRow>(kTilesDown)),
        shares_(scratch.take_stale<TileRow>(kTilesDown)),
        shares_left_(scratch.take_stale<TileRow>(kTilesDown)) {}

  static int count_in(const TiledPlane& plane) {
    return ceil_div(plane.picture.width, kWidth) * ceil_div(plane.picture.height, kHeight);
  }

  template <typename Rule>
  void filter() const {
    for (int y = 0; y < (rows_ + 2) * kTileStep; ++y) read_row(y);
    for (int row = 0; row < rows_; ++row) read_noise(row);
    for (int column = 0; column < columns_ && !plane_.restarts(); column += kLanes) {
      // The shares that last are the first lattice's.
      for (int lattice = lattices_ - 1; lattice >= 0; --lattice)
        filter_tiles<Rule>(column, lattice);
    }
    for (int y = 0; y < height_; ++y) write_row(y);
    if (plane_.next_shares.values != nullptr) write_shares();
  }

 private:
  // The last two tiles of a row or a column overlap the next region's first.
  static constexpr int kWidth = (kTilesAcross - 2) * kTileStep;
  static constexpr int kHeight = (kTilesDown - 2) * kTileStep;
  /// The processor does not foresee the jump from one row of a region to the next.
  static constexpr int kRowsAhead = 6;

  using TileRow = std::array<float, kTilesAcross>;
  using Line = std::array<std::uint16_t, DealtRows::kStride>;

  int tiles_over(int size) const { return ceil_div(size, kTileStep) + (lattices_ == 1 ? 1 : 2); }

  /// The samples of a row of DealtRows. They lie in `spare` if they pass the plane's edge.
  const std::uint16_t* samples_of(const WorkingPlane& plane, int y, Line& spare) const {
    const int first = left_ - kTileSide;
    const int end = first + (columns_ + 2) * kTileStep;
    const int inside_begin = std::max(first, 0);
    const int inside_end = std::min(end, plane.width);
    const int plane_y = top_ - kTileSide + y;
    prefetch_bytes(&plane.nearest(inside_begin, plane_y + kRowsAhead),
                   (inside_end - inside_begin) * static_cast<int>(sizeof(std::uint16_t)));
    const std::uint16_t* row = plane.row(source_index(plane_y, plane.height, Border::reflect));
    if (first == inside_begin && end == inside_end) return row + first;

    std::copy(row + inside_begin, row + inside_end, &spare[inside_begin - first]);
    const auto reflect = [&](int x) {
      spare[x - first] = row[source_index(x, plane.width, Border::reflect)];
    };
    for (int x = first; x < inside_begin; ++x) reflect(x);
    for (int x = inside_end; x < end; ++x) reflect(x);
    return spare.data();
  }

  void read_row(int y) const {
    static constexpr Line kNoPast{};
    std::array<Line, 2> spare;
    const std::uint16_t* own = samples_of(plane_.picture, y, spare[0]);
    const std::uint16_t* past =
        plane_.past.values != nullptr ? samples_of(plane_.past, y, spare[1]) : kNoPast.data();
    int* values = values_.at(0, y);
    int* sums = sums_.at(0, y);
    const int unit_sum = sum_before(1, lattices_);
    const int last = columns_ + 2 - kLanes;  // overlaps the vector before it
    for (int step = 0; step < last + kLanes; step += kLanes) {
      const int group = std::min(step, last);
      auto samples = dealt(own + group * kTileStep);
      auto earlier = dealt(past + group * kTileStep);
      for (int x = 0; x < kTileStep; ++x) {
        const int to = x * DealtRows::kGroups + group;
        store_lanes((samples[x] - earlier[x]) * kButterflyScale, values + to);
        store_lanes(samples[x] * unit_sum, sums + to);
      }
    }
  }

  void read_noise(int row) const {
    const TiledPlane plane = plane_;  // which no store can change
    const int first = left_ / kTileStep;
    const int plane_row = top_ / kTileStep + row;
    for (int column = 0; column < columns_; ++column) {
      variances_[row][column] = plane.variance_at(first + column, plane_row);
      shares_[row][column] = plane.share_at(first + column, plane_row);
    }
    shares_left_[row].fill(1);
  }

  template <typename Rule>
  void filter_tiles(int column, int lattice) const {
    TileStack stack(values_, sums_, (column + 1) * kTileStep - lattice_x(lattice),
                    kTileStep - lattice_y(lattice));
    for (int row = 0; row < rows_; ++row) {
      const Floats left = stack.filter_next(Rule(plane_.model->whitening.data(),
                                                 load_lanes<Floats>(&variances_[row][column]),
                                                 load_lanes<Floats>(&shares_[row][column])));
      store_lanes(left, &shares_left_[row][column]);
    }
  }

  void write_shares() const {
    // A tile that two regions have belongs to the later one.
    const auto owned = [](int start, int size, int whole) {
      return ceil_div(size, kTileStep) + (start + size == whole ? 1 : 0);
    };
    for (int row = 0; row < owned(top_, height_, plane_.picture.height); ++row) {
      std::copy_n(shares_left_[row].data(), owned(left_, width_, plane_.picture.width),
                  &plane_.next_shares.at(left_ / kTileStep, top_ / kTileStep + row));
    }
  }

  void write_row(int y) const {
    const PlaneFormat& format = plane_.target_format;
    const auto target_row = [&](int row) {
      return plane_.target.row(top_ + row) + left_ * format.sample_bytes();
    };
    prefetch_bytes(target_row(std::min(y + kRowsAhead, height_ - 1)),
                   width_ * format.sample_bytes());
    std::array<std::uint32_t, std::size_t{2} * kTilesAcross> line;
    with_sample_type(format, [&]<typename Sample>(Sample) HWY_ATTR {
      collect<Sample>(sums_.at(kTileSide, kTileSide + y), columns_, lattices_, format, line.data());
    });
    std::memcpy(target_row(y), line.data(), width_ * format.sample_bytes());
  }

  /// Undoes dealt(), into words of stored samples.
  template <typename Sample>
  static void collect(const int* sums, int groups, int lattices, const PlaneFormat format,
                      std::uint32_t* __restrict words) {
    constexpr int kOfWord = sizeof(std::uint32_t) / sizeof(Sample);
    for (int group = 0; group < groups; ++group) {
      for (int first = 0; first < kTileStep; first += kOfWord) {
        std::uint32_t word = 0;
        for (int x = 0; x < kOfWord; ++x) {
          const int value = value_after(sums[(first + x) * DealtRows::kGroups + group], lattices);
          word |= static_cast<std::uint32_t>(narrowed(value, format.depth, format.shift))
                  << 32 / kOfWord * x;
        }
        *words++ = word;
      }
    }
  }

  const TiledPlane& plane_;
  int lattices_;
  int left_;
  int top_;
  int width_;
  int height_;
  int columns_;  // of tiles
  int rows_;
  DealtRows values_;
  DealtRows sums_;
  TileRow* variances_;
  TileRow* shares_;
  TileRow* shares_left_;
};

template <typename Rule>
void filter_planes(int lattices, const Pass& pass, Driver& driver) {
  for (int index = 0; index < TiledPlane::count(pass); ++index) {
    const TiledPlane plane(pass, index);
    driver.for_each_part(Region::count_in(plane), [&](int part, Scratch& scratch) {
      Region(plane, lattices, part, scratch).filter<Rule>();
    });
  }
}

void merge_tiles(const MergeTiles& op, const Pass& pass, Driver& driver) {
  filter_planes<Merging<Floats>>(op.lattices, pass, driver);
}

void shrink_tiles(const ShrinkTiles& op, const Pass& pass, Driver& driver) {
  filter_planes<Shrinking<Floats>>(op.lattices, pass, driver);
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(MergeTiles, merge_tiles)
CUFILTERS_DISPATCH(ShrinkTiles, shrink_tiles)
#endif
