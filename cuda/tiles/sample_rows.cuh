// SPDX-License-Identifier: LGPL-2.1-or-later
// The loader of ops without a window, which takes any of a pass's inputs.
#pragma once

#include <array>

#include "cuda/tiles/strip.cuh"

namespace cufilters::cuda {

/// `Count` neighbouring samples of a row, whatever their channels.
template <typename Sample, int Count>
using SampleStrip = Strip<Layout<Sample, 1>, Count>;

/// Samples in the widest access.
template <typename Sample>
constexpr int kWidestRun = sizeof(uint4) / sizeof(Sample);

template <typename Sample>
class SampleRows {
 public:
  SampleRows() = default;
  /// `border` gives what lies to the right and below, and repeats samples.
  explicit SampleRows(const Input& input, Border border = Border::replicate)
      : plane_(input.plane),
        samples_(input.format.row_samples()),
        height_(input.format.height),
        alignment_(alignment_of(input.plane)),
        shift_(input.format.shift),
        value_bits_(input.format.max_value() * 0x10001U),
        border_(border) {}

  /// The values from `first`, a multiple of `Count`, in rows that lie `step` apart. Their loads are
  /// in flight together.
  template <int Count, int Rows>
  __device__ auto read(int first, int top, int step = 1) const {
    using S = SampleStrip<Sample, Count>;
    constexpr int kAccess = kWidestAccess<S::kWords>;
    std::array<int, Rows> rows;
#pragma unroll
    for (int i = 0; i < Rows; ++i) rows[i] = index_in(height_, top + i * step, border_);

    std::array<S, Rows> strips{};
    const ColumnOf column(plane_, first * sizeof(Sample));
    const bool whole = first + Count <= samples_;
    if (whole && alignment_ >= kAccess) {
#pragma unroll
      for (int i = 0; i < Rows; ++i)
        strips[i].words = load_words<S::kWords, kAccess>(column.at(rows[i]));
    } else if (whole && alignment_ >= kWordBytes) {
#pragma unroll
      for (int i = 0; i < Rows; ++i)
        strips[i].words = load_words<S::kWords, kWordBytes>(column.at(rows[i]));
    } else {
      gather(first, rows, strips);
    }
    if constexpr (sizeof(Sample) > 1) {
#pragma unroll
      for (S& strip : strips) {
#pragma unroll
        for (Word& word : strip.words) word = word >> shift_ & value_bits_;
      }
    }
    return strips;
  }

 private:
  /// A loop that stays rolled, since only a row's tail or a misaligned plane comes here.
  template <typename S, std::size_t Rows>
  __device__ void gather(int first, const std::array<int, Rows>& rows,
                         std::array<S, Rows>& strips) const {
#pragma unroll 1
    for (int x = first; x < first + S::kSamples; ++x) {
      const ColumnOf column(plane_, index_in(samples_, x, border_) * sizeof(Sample));
#pragma unroll
      for (std::size_t i = 0; i < Rows; ++i) {
        strips[i].right = __ldg(reinterpret_cast<const Sample*>(column.at(rows[i])));
        strips[i].shift_in(0);
      }
    }
  }

  SourcePlane plane_;
  int samples_ = 0;
  int height_ = 0;
  int alignment_ = 0;
  int shift_ = 0;
  Word value_bits_ = 0;
  Border border_ = Border::replicate;
};

/// The grid of a kernel whose threads each take `Count` samples of `Rows` rows.
template <int Count, int Rows>
struct Patches {
  static constexpr int kAcross = 16;
  static constexpr int kDown = 8;
  static constexpr int kThreads = kAcross * kDown;

  static Grid grid(const PlaneFormat& format) {
    return {dim3(ceil_div(format.row_samples(), kAcross * Count),
                 ceil_div(format.height, kDown * Rows)),
            dim3(kAcross, kDown)};
  }
  static __device__ int first() { return (blockIdx.x * kAcross + threadIdx.x) * Count; }
  static __device__ int top() { return (blockIdx.y * kDown + threadIdx.y) * Rows; }
  static __device__ bool is_outside(const Pass& pass) {
    return first() >= pass.format.row_samples() || top() >= pass.format.height;
  }
};

/// Packs the low bits of each value as the pass's target stores them.
template <typename Sample, std::size_t Count>
__device__ auto stored_words(const KernelPass& pass, const std::array<Word, Count>& values) {
  auto words = SampleStrip<Sample, Count>::pack(values);
#pragma unroll
  for (Word& word : words) word = to_stored<Sample>(pass, word);
  return words;
}

}  // namespace cufilters::cuda
