// SPDX-License-Identifier: LGPL-2.1-or-later
// What core/ops/portable needs of the CPU. Its code reads the same for a number and a vector, so
// the vectors here are the compiler's own, which mix with numbers. Highway chooses their width and
// the instruction set. A file includes this once, so it needs no guard.
#include <bit>
#include <cstring>

#include <hwy/highway.h>

#include "core/ops/portable/portable.h"

// Without AVX, a vector of eight is passed in memory. None leaves the file that made it.
#pragma GCC diagnostic ignored "-Wpsabi"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

template <typename Value, int Count>
using LanesOf [[gnu::vector_size(Count * sizeof(Value))]] = Value;

/// `Values` with lanes of another type.
template <typename Value, typename Values>
using Alike = LanesOf<Value, sizeof(Values) / sizeof(int)>;

template <typename Values, typename Limit>
HWY_INLINE Values smaller(Values values, Limit limit) {
  return values < limit ? values : limit;
}

template <typename Values, typename Limit>
HWY_INLINE Values larger(Values values, Limit limit) {
  return values > limit ? values : limit;
}

template <typename Ints>
HWY_INLINE auto to_float(Ints values) {
  if constexpr (std::is_integral_v<Ints>) {
    return static_cast<float>(values);
  } else {
    return __builtin_convertvector(values, Alike<float, Ints>);
  }
}

/// Within 0 and 1.
template <typename Floats>
HWY_INLINE Floats saturated(Floats values) {
  return smaller(larger(values, 0.0F), 1.0F);
}

template <typename Floats>
HWY_INLINE auto bits_of(Floats values) {
  if constexpr (std::is_floating_point_v<Floats>) {
    return std::bit_cast<int>(values);
  } else {
    return reinterpret_cast<Alike<int, Floats>>(values);
  }
}

template <typename Ints>
HWY_INLINE auto float_of(Ints bits) {
  if constexpr (std::is_integral_v<Ints>) {
    return std::bit_cast<float>(bits);
  } else {
    return reinterpret_cast<Alike<float, Ints>>(bits);
  }
}

template <typename Lanes, typename Value>
HWY_INLINE Lanes load_lanes(const Value* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof(lanes));
  return lanes;
}

template <typename Lanes, typename Value>
HWY_INLINE void store_lanes(Lanes lanes, Value* to) {
  std::memcpy(to, &lanes, sizeof(lanes));
}

/// The eight columns of a window or a block, as the lanes of a vector.
struct Columns {
  static constexpr int kCount = 8;
  static constexpr int kThreads = 1;
  using Ints = LanesOf<int, kCount>;
  using Floats = LanesOf<float, kCount>;

  static int rank() { return 0; }
  static Ints places() { return Ints{0, 1, 2, 3, 4, 5, 6, 7}; }

  /// In the order of a GPU's shuffles.
  template <typename Values>
  static auto total(Values v) {
    return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]));
  }

  template <int Rows>
  static HWY_INLINE std::array<Ints, Rows> read(const WorkingPlane& plane, int left, int top) {
    std::array<Ints, Rows> rows;
    if (left < 0 || top < 0 || left + kCount > plane.width || top + Rows > plane.height) {
      read_at_edge(plane, left, top, Rows, rows.data());
    } else {
      for (int y = 0; y < Rows; ++y) rows[y] = promoted(&plane.at(left, top + y));
    }
    return rows;
  }

  /// Each column's weighted sum of itself and those to its right.
  template <int Rows, typename Taps>
  static std::array<Ints, Rows> filtered(const WorkingPlane& plane, int left, int top,
                                         const Taps& taps) {
    std::array<Ints, Rows> sums{};
    for (const auto tap : taps) {
      const auto rows = read<Rows>(plane, left++, top);
      for (int y = 0; y < Rows; ++y) sums[y] += rows[y] * int{tap};
    }
    return sums;
  }

  /// Leaves out what lies beyond the plane.
  static void write(const std::array<Ints, kCount>& rows, const PlaneOf<std::uint16_t>& plane,
                    int left, int top) {
    const int first = std::max(0, -left);
    const int end = std::min(kCount, plane.width - left);
    for (int y = std::max(0, -top); y < std::min(kCount, plane.height - top); ++y) {
      const auto samples = __builtin_convertvector(rows[y], LanesOf<std::uint16_t, kCount>);
      if (end - first == kCount) {
        store_lanes(samples, &plane.at(left, top + y));
      } else {
        for (int x = first; x < end; ++x) plane.at(left + x, top + y) = samples[x];
      }
    }
  }

 private:
  static HWY_INLINE Ints promoted(const std::uint16_t* samples) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    // GCC 12 would convert the two halves one by one.
    return reinterpret_cast<Ints>(_mm256_cvtepu16_epi32(load_lanes<__m128i>(samples)));
#else
    return __builtin_convertvector(load_lanes<LanesOf<std::uint16_t, kCount>>(samples), Ints);
#endif
  }

  static HWY_NOINLINE void read_at_edge(const WorkingPlane& plane, int left, int top, int count,
                                        Ints* rows) {
    const Ints columns = smaller(larger(places() + left, 0), plane.width - 1);
    for (int y = 0; y < count; ++y) {
      const std::uint16_t* row = plane.row(plane.nearest_y(top + y));
      const auto at = [&](int x) { return int{row[columns[x]]}; };
      rows[y] = left >= 0 && left + kCount <= plane.width
                    ? promoted(row + left)
                    : Ints{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
    }
  }
};

#include "core/ops/portable/basics-inl.h"

/// Writes working values to a row of any depth and alignment.
HWY_INLINE void store_narrowed(const int* __restrict values, int count, const PlaneFormat format,
                               std::uint8_t* __restrict row) {
  const auto store = [&]<typename Sample>(Sample) {
    for (int x = 0; x < count; ++x) {
      const auto sample = static_cast<Sample>(narrowed(values[x], format.depth, format.shift));
      store_lanes(sample, row + x * sizeof(Sample));
    }
  };
  format.sample_bytes() == 1 ? store(std::uint8_t{}) : store(std::uint16_t{});
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
