// SPDX-License-Identifier: LGPL-2.1-or-later
// Like the portable files that build on it, this is included within the back end's namespace.

/// The eight columns of a window or a block, as the lanes of a vector. The even ones come first, so
/// that two loads give each lane a word of its own sample and the next.
struct Columns {
  static constexpr int kCount = 8;
  static constexpr int kThreads = 1;
  using Ints = LanesOf<int, kCount>;
  using Floats = LanesOf<float, kCount>;

  static int rank() { return 0; }
  static Ints places() { return Ints{0, 2, 4, 6, 1, 3, 5, 7}; }

  /// In the order of a GPU's shuffles.
  template <typename Values>
  static HWY_INLINE auto total(Values v) {
    v += Values{v[2], v[3], v[0], v[1], v[6], v[7], v[4], v[5]};
    v += Values{v[1], v[0], v[3], v[2], v[5], v[4], v[7], v[6]};
    return v[0] + v[4];
  }

  static HWY_INLINE Ints add_distance(Ints sum, Ints first, Ints second) {
    const Ints difference = first - second;
    return sum + larger(difference, -difference);
  }

  template <int Rows>
  static HWY_INLINE std::array<Ints, Rows> read(const WorkingPlane& plane, int left, int top) {
    Spare<Rows> spare;
    Patch patch = patch_of(plane, left, top, kCount + 1, spare);
    std::array<Ints, Rows> rows;
#pragma GCC unroll 16
    for (Ints& row : rows) row = words_at(patch.next_row()) & 0xFFFF;
    return rows;
  }

  /// Calls take(y, right less left, lower less upper), of each sample's neighbours.
  template <int Rows, typename Take>
  static HWY_INLINE void differentiate(const WorkingPlane& plane, int left, int top, Take take) {
    const auto before = read<Rows>(plane, left - 1, top);
    const auto after = read<Rows>(plane, left + 1, top);
    const auto rows = read<Rows + 2>(plane, left, top - 1);
    for (int y = 0; y < Rows; ++y) {
      take(y, to_float(after[y] - before[y]), to_float(rows[y + 2] - rows[y]));
    }
  }

  /// Calls take(y, each sample's weighted sum with those to its right and below it). Along each
  /// axis, the weights add up to `Unit`.
  template <int Rows, int Unit, typename Take>
  static HWY_INLINE void interpolate(const WorkingPlane& plane, int left, int top, int right,
                                     int down, Take take) {
    Spare<Rows + 1> spare;
    Patch patch = patch_of(plane, left, top, kCount + 1, spare);
    const Weights upper((Unit - right) * (Unit - down), right * (Unit - down));
    const Weights lower((Unit - right) * down, right * down);
    Ints above = words_at(patch.next_row());
#pragma GCC unroll 16
    for (int y = 0; y < Rows; ++y) {
      const Ints below = words_at(patch.next_row());
      take(y, upper.times(above) + lower.times(below) + Weights::kBias * Unit * Unit);
      above = below;
    }
  }

  /// Each column's weighted sum of itself and the five to its right.
  template <int Rows>
  static HWY_INLINE std::array<Ints, Rows> filtered(const WorkingPlane& plane, int left, int top,
                                                    const std::array<std::int8_t, 6>& taps) {
    Spare<Rows> spare;
    Patch patch = patch_of(plane, left, top, kCount + 5, spare);
    const Weights first(taps[0], taps[1]);
    const Weights second(taps[2], taps[3]);
    const Weights third(taps[4], taps[5]);
    std::array<Ints, Rows> sums;
#pragma GCC unroll 16
    for (Ints& sum : sums) {
      const std::uint16_t* row = patch.next_row();
      sum = first.times(words_at(row)) + second.times(words_at(row + 2)) +
            third.times(words_at(row + 4)) + (Weights::kBias << Warp::kTapBits);
    }
    return sums;
  }

  /// Leaves out what lies beyond the plane.
  static HWY_INLINE void write(const std::array<Ints, kCount>& rows,
                               const PlaneOf<std::uint16_t>& plane, int left, int top) {
    const int first = std::max(0, -left);
    const int end = std::min(kCount, plane.width - left);
    for (int y = std::max(0, -top); y < std::min(kCount, plane.height - top); ++y) {
      const Ints row = rows[y];
      const auto samples = reinterpret_cast<LanesOf<std::uint16_t, kCount>>(
          Half{row[0], row[1], row[2], row[3]} | Half{row[4], row[5], row[6], row[7]} << 16);
      if (end - first == kCount) {
        store_lanes(samples, &plane.at(left, top + y));
      } else {
        for (int x = first; x < end; ++x) plane.at(left + x, top + y) = samples[x];
      }
    }
  }

 private:
  static constexpr int kWidestPatch = 2 * kCount;
  template <std::size_t Rows>
  using Spare = std::array<std::array<std::uint16_t, kWidestPatch>, Rows>;

  using Half = LanesOf<int, kCount / 2>;

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  /// Of a word's two samples. One instruction sums both products, but takes signed numbers.
  class Weights {
   public:
    /// What times() leaves out of each sample.
    static constexpr int kBias = 0x8000;

    HWY_INLINE Weights(int first, int second)
        : pair_(_mm256_set1_epi32(second * 0x10000 | (first & 0xFFFF))) {}
    HWY_INLINE Ints times(Ints words) const {
      const __m256i lowered = reinterpret_cast<__m256i>(words) ^ _mm256_set1_epi16(-kBias);
      return reinterpret_cast<Ints>(_mm256_madd_epi16(lowered, pair_));
    }

   private:
    __m256i pair_;
  };

  static HWY_INLINE Ints words_at(const std::uint16_t* row) {
    return reinterpret_cast<Ints>(
        _mm256_set_m128i(load_lanes<__m128i>(row + 1), load_lanes<__m128i>(row)));
  }
#else
  class Weights {
   public:
    static constexpr int kBias = 0;

    Weights(int first, int second) : first_(first), second_(second) {}
    HWY_INLINE Ints times(Ints words) const {
      return (words & 0xFFFF) * first_ + (words >> 16 & 0xFFFF) * second_;
    }

   private:
    int first_;
    int second_;
  };

  static HWY_INLINE Ints words_at(const std::uint16_t* row) {
    return std::bit_cast<Ints>(std::array{load_lanes<Half>(row), load_lanes<Half>(row + 1)});
  }
#endif

  struct Patch {
    const std::uint16_t* samples;
    std::ptrdiff_t stride;

    HWY_INLINE const std::uint16_t* next_row() {
      asm("" : "+r"(samples));  // else GCC works out and spills each multiple of the stride
      const std::uint16_t* row = samples;
      samples += stride;
      return row;
    }
  };

  /// One that passes the plane's edge is copied, so that its rows can go to registers like any.
  template <std::size_t Rows>
  static HWY_INLINE Patch patch_of(const WorkingPlane& plane, int left, int top, int width,
                                   Spare<Rows>& spare) {
    if (HWY_LIKELY((left | top | (plane.width - width - left) | (plane.height - int{Rows} - top)) >=
                   0)) {
      return {&plane.at(left, top), plane.stride};
    }
    copy_patch(plane, left, top, width, Rows, spare[0].data());
    return {spare[0].data(), kWidestPatch};
  }

  static HWY_NOINLINE void copy_patch(const WorkingPlane& plane, int left, int top, int width,
                                      int rows, std::uint16_t* to) {
    for (int y = 0; y < rows; ++y, to += kWidestPatch) {
      const std::uint16_t* row = plane.row(plane.nearest_y(top + y));
      if (left >= 0 && left + kWidestPatch <= plane.width) {
        std::memcpy(to, row + left, kWidestPatch * sizeof(*to));
      } else {
        for (int x = 0; x < width; ++x) to[x] = row[plane.nearest_x(left + x)];
      }
    }
  }
};
