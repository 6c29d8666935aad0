// SPDX-License-Identifier: LGPL-2.1-or-later
// Each lane of a vector works on a tile of its own, and a row of tiles lies side by side.
#include "core/ops/tile_filters.h"

#include "core/ops/portable/noise_model.h"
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

constexpr int kLanes = std::max(HWY_MAX_BYTES / 4, 4);
using Ints = LanesOf<int, kLanes>;
using Floats = LanesOf<float, kLanes>;

// The tiles of a region, which fits the second-level cache. The last two of a row or a column
// overlap the next region's first.
constexpr int kTilesAcross = 64;
constexpr int kTilesDown = 32;
constexpr int kRegionWidth = (kTilesAcross - 2) * kTileStep;
constexpr int kRegionHeight = (kTilesDown - 2) * kTileStep;

/// A region's values, from kTileSide before it. Each row has every fourth column side by side, so
/// that neighbouring tiles have the same pixel in neighbouring words.
class DealtRows {
 public:
  static constexpr int kGroups = kTilesAcross + 2;
  static constexpr int kStride = kTileStep * kGroups;
  static constexpr int kRows = (kTilesDown + 2) * kTileStep;

  explicit DealtRows(Scratch& scratch) : values_(scratch.take_stale<int>(kRows * kStride)) {}

  int* at(int x, int y) const {
    return values_ + y * kStride + x % kTileStep * kGroups + x / kTileStep;
  }

 private:
  int* values_;
};

class Region {
 public:
  Region(const TiledPlane& plane, int lattices, int part, Scratch& scratch)
      : plane_(plane),
        lattices_(lattices),
        left_(part % ceil_div(plane.picture.width, kRegionWidth) * kRegionWidth),
        top_(part / ceil_div(plane.picture.width, kRegionWidth) * kRegionHeight),
        width_(std::min(kRegionWidth, plane.picture.width - left_)),
        height_(std::min(kRegionHeight, plane.picture.height - top_)),
        columns_(round_up(tiles_over(width_), kLanes)),
        rows_(tiles_over(height_)),
        values_(scratch),
        sums_(scratch) {}

  static int count_in(const TiledPlane& plane) {
    return ceil_div(plane.picture.width, kRegionWidth) *
           ceil_div(plane.picture.height, kRegionHeight);
  }

  template <typename Rule>
  void filter() const {
    for (int y = 0; y < (rows_ + 2) * kTileStep; ++y) read_row(y);
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; column += kLanes) filter_tiles<Rule>(column, row);
    }
    for (int y = 0; y < height_; ++y) write_row(y);
  }

 private:
  int tiles_over(int size) const { return ceil_div(size, kTileStep) + (lattices_ == 1 ? 1 : 2); }

  void read_row(int y) const {
    const WorkingPlane& picture = plane_.picture;
    const int from_y = source_index(top_ - kTileSide + y, picture.height, Border::reflect);
    const std::uint16_t* own = picture.row(from_y);
    const std::uint16_t* past = plane_.past.values != nullptr ? plane_.past.row(from_y) : nullptr;
    const int first = left_ - kTileSide;
    const int groups = columns_ + 2;
    const int inside_begin = std::max(first, 0);
    const int inside_end = std::min(first + groups * kTileStep, picture.width);

    std::array<int, DealtRows::kStride> line;
    for (int x = inside_begin; x < inside_end; ++x) line[x - first] = own[x];
    if (past != nullptr) {
      for (int x = inside_begin; x < inside_end; ++x) line[x - first] -= past[x];
    }
    const auto reflect = [&](int x) {
      const int from = source_index(x, picture.width, Border::reflect);
      line[x - first] = own[from] - (past != nullptr ? past[from] : 0);
    };
    for (int x = first; x < inside_begin; ++x) reflect(x);
    for (int x = inside_end; x < first + groups * kTileStep; ++x) reflect(x);

    int* __restrict dealt = values_.at(0, y);
    for (int group = 0; group < groups; ++group) {
      for (int x = 0; x < kTileStep; ++x) {
        dealt[x * DealtRows::kGroups + group] = line[group * kTileStep + x] * kButterflyScale;
      }
    }
    std::fill_n(sums_.at(0, y), DealtRows::kStride, 0);
  }

  template <typename Rule>
  void filter_tiles(int column, int row) const {
    const int first = left_ / kTileStep + column;
    const int plane_row = top_ / kTileStep + row;
    Floats variances{};
    Floats shares{};
    for (int lane = 0; lane < kLanes; ++lane) {
      variances[lane] = plane_.variance_at(first + lane, plane_row);
      shares[lane] = plane_.share_at(first + lane, plane_row);
    }
    Floats shares_left = Floats{} + 1;
    for (int lattice = plane_.restarts() ? -1 : lattices_ - 1; lattice >= 0; --lattice) {
      const int left = kTileStep - lattice_x(lattice);
      const int top = (row + 1) * kTileStep - lattice_y(lattice);
      TileOf<Ints> tile;
      for (int x = 0; x < kTileSide; ++x) {
        const int* from = values_.at(left + x, top) + column;
        for (int y = 0; y < kTileSide; ++y) {
          tile[y * kTileSide + x] = load_lanes<Ints>(from + y * DealtRows::kStride);
        }
      }
      shares_left = filter_tile<Rule>(tile, plane_.model->whitening.data(), variances, shares);
      for (int x = 0; x < kTileSide; ++x) {
        int* sums = sums_.at(left + x, top) + column;
        for (int y = 0; y < kTileSide; ++y, sums += DealtRows::kStride) {
          store_lanes(load_lanes<Ints>(sums) + tile[y * kTileSide + x], sums);
        }
      }
    }
    write_shares(shares_left, column, row);
  }

  void write_shares(Floats shares, int column, int row) const {
    if (plane_.next_shares.values == nullptr) return;
    // A tile that two regions have belongs to the later one.
    const auto owned = [](int start, int size, int whole) {
      return ceil_div(size, kTileStep) + (start + size == whole ? 1 : 0);
    };
    if (row >= owned(top_, height_, plane_.picture.height)) return;
    const int count = std::min(kLanes, owned(left_, width_, plane_.picture.width) - column);
    for (int lane = 0; lane < count; ++lane) {
      plane_.next_shares.at(left_ / kTileStep + column + lane, top_ / kTileStep + row) =
          shares[lane];
    }
  }

  void write_row(int y) const {
    const int* sums = sums_.at(kTileSide, kTileSide + y);
    const std::uint16_t* own = &plane_.picture.at(left_, top_ + y);
    std::array<int, kRegionWidth> line;
    const int groups = ceil_div(width_, kTileStep);
    for (int group = 0; group < groups; ++group) {
      for (int x = 0; x < kTileStep; ++x) {
        line[group * kTileStep + x] = sums[x * DealtRows::kGroups + group];
      }
    }
    for (int x = 0; x < width_; ++x) {
      line[x] = value_after(sum_before(own[x], lattices_) + line[x], lattices_);
    }
    const PlaneFormat& format = plane_.target_format;
    store_narrowed(line.data(), width_, format,
                   plane_.target.row(top_ + y) + left_ * format.sample_bytes());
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
  filter_planes<Merging>(op.lattices, pass, driver);
}

void shrink_tiles(const ShrinkTiles& op, const Pass& pass, Driver& driver) {
  filter_planes<Shrinking>(op.lattices, pass, driver);
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(MergeTiles, merge_tiles)
CUFILTERS_DISPATCH(ShrinkTiles, shrink_tiles)
#endif
