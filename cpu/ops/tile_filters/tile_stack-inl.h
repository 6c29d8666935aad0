// SPDX-License-Identifier: LGPL-2.1-or-later
// Each lane of a vector works on a tile of its own, and a row of tiles lies side by side. Like the
// portable files that it builds on, this is included within the back end's namespace.

inline constexpr int kLanes = std::max(HWY_MAX_BYTES / 4, 4);
using Ints = LanesOf<int, kLanes>;
using Floats = LanesOf<float, kLanes>;

/// Of a region.
inline constexpr int kTilesAcross = 64;
inline constexpr int kTilesDown = 32;

/// A region's values, from kTileSide before it. Each row has every fourth column side by side, so
/// that neighbouring tiles have the same pixel in neighbouring words.
class DealtRows {
 public:
  static constexpr int kGroups = kTilesAcross + 2;
  static constexpr int kStride = kTileStep * kGroups;
  static constexpr int kRows = (kTilesDown + 2) * kTileStep;

  explicit DealtRows(Scratch& scratch) : values_(scratch.take_stale<int>(kRows * kStride)) {}

  int* at(unsigned x, int y) const {
    return values_ + y * kStride + x % kTileStep * kGroups + x / kTileStep;
  }

 private:
  int* values_;
};

/// Filters a vector of tiles, and then the one kTileStep below it, which has half of its rows. A
/// tile is far larger than the registers, so each pass over it does all that one row or one column
/// allows. The transform is exact, so its two directions may come in either order.
class TileStack {
 public:
  /// The first lane's first tile has its corner at (left, top).
  TileStack(const DealtRows& values, const DealtRows& sums, int left, int top)
      : values_(values.at(0, top)), sums_(sums.at(0, top)) {
    for (int x = 0; x < kTileSide; ++x) columns_[x] = values.at(left + x, 0) - values.at(0, 0);
    transform_rows();
  }

  /// Adds the corrections to the sums, and returns the share of the noise that is left.
  template <typename Rule>
  HWY_INLINE Floats filter_next(Rule rule) {
    transform_rows();
    rule.take_total(transform_columns(rule));
    weigh_rows(rule);
    add_columns();
    return rule.share_left();
  }

 private:
  static constexpr int kHalf = kTileArea / 2;
  static_assert(2 * kTileStep == kTileSide);

  template <typename Value>
  using Line = std::array<Value, kTileSide>;

  /// The next half of a tile. It takes the place of the older one.
  HWY_INLINE void transform_rows() {
    const int* values = values_;
    Ints* half = &rows_[older_half_];
    for (int y = 0; y < kTileStep; ++y, values += DealtRows::kStride) {
      Line<Ints> row;
      for (int x = 0; x < kTileSide; ++x) row[x] = load_lanes<Ints>(values + columns_[x]);
      forward_butterflies<1>(row.data());
      for (int x = 0; x < kTileSide; ++x) half[y * kTileSide + x] = row[x];
    }
    values_ = values;
    older_half_ = kHalf - older_half_;
  }

  /// Returns the total of the energies.
  template <typename Rule>
  HWY_INLINE Floats transform_columns(const Rule& rule) {
    const Ints* upper = &rows_[older_half_];
    const Ints* lower = &rows_[kHalf - older_half_];
    Floats total{};
    for (int x = 0; x < kTileSide; ++x) {
      Line<Ints> column;
      for (int y = 0; y < kTileStep; ++y) {
        column[y] = upper[y * kTileSide + x];
        column[kTileStep + y] = lower[y * kTileSide + x];
      }
      forward_butterflies<1>(column.data());
      if (Rule::kLeavesMean && x == 0) column[0] = Ints{};
      Line<Floats> energies;
      for (int y = 0; y < kTileSide; ++y) {
        const int index = y * kTileSide + x;
        const Floats coefficient = spectrum_[index] = to_float(column[y]);
        energies[y] = energies_[index] = rule.energy(index, coefficient);
      }
      Floats sum = energies[0];
      for (int y = 1; y < kTileSide; ++y) sum += energies[y];
      total += sum;
      for (int y = 0; y < kTileSide; ++y) threes_[y * kTileSide + x] = sum_around(energies, y);
    }
    return total;
  }

  template <typename Rule>
  HWY_INLINE void weigh_rows(Rule& rule) {
    static constexpr auto kFactors = [] {
      TileOf<float> factors{};
      for (int index = 0; index < kTileArea; ++index) factors[index] = weight_factor(index);
      return factors;
    }();
    for (int first = 0; first < kTileArea; first += kTileSide) {
      Line<Floats> threes;
      for (int x = 0; x < kTileSide; ++x) threes[x] = threes_[first + x];
      Line<Ints> row;
#pragma GCC unroll 8
      for (int x = 0; x < kTileSide; ++x) {
        Floats coefficient = spectrum_[first + x];
        rule.weigh(coefficient, energies_[first + x], sum_around(threes, x));
        row[x] = weight_of(coefficient, kFactors[first + x]);
      }
      backward_butterflies<1>(row.data());
      for (int x = 0; x < kTileSide; ++x) weighed_[first + x] = row[x];
    }
  }

  HWY_INLINE void add_columns() {
    static constexpr auto kWindow = [] {
      TileOf<int> window{};
      for (int index = 0; index < kTileArea; ++index) {
        window[index] = window_at(index / kTileSide) * window_at(index % kTileSide);
      }
      return window;
    }();
    for (int x = 0; x < kTileSide; ++x) {
      Line<Ints> column;
      for (int y = 0; y < kTileSide; ++y) column[y] = weighed_[y * kTileSide + x];
      backward_butterflies<1>(column.data());
      int* sums = sums_ + columns_[x];
      for (int y = 0; y < kTileSide; ++y, sums += DealtRows::kStride) {
        const int window = kWindow[std::min(y, kTileSide - 1 - y) * kTileSide + x];
        store_lanes(load_lanes<Ints>(sums) + windowed(column[y], window), sums);
      }
    }
    sums_ += kTileStep * DealtRows::kStride;
  }

  static HWY_INLINE Floats sum_around(const Line<Floats>& line, int place) {
    return line[std::max(place - 1, 0)] + line[place] + line[std::min(place + 1, kTileSide - 1)];
  }

  TileOf<Ints> rows_;  // transformed
  TileOf<Floats> spectrum_;
  TileOf<Floats> energies_;
  TileOf<Floats> threes_;         // each energy with those above and below it
  TileOf<Ints> weighed_;          // with its rows transformed back
  Line<std::ptrdiff_t> columns_;  // where each lies in a dealt row
  const int* values_;             // the next row to transform
  int* sums_;                     // the next tile's first row
  int older_half_ = 0;
};
