// SPDX-License-Identifier: LGPL-2.1-or-later
// The samples under all the windows of a block's tile. They are read several times, so they come
// from a copy of the plane that has its border, one channel at a time and 16 bits a sample.
#pragma once

#include "cuda/sample_column.cuh"

namespace cufilters::cuda::rank_sweep {

constexpr int kTileSide = 64;
constexpr int kThreads = 512;
constexpr int kLargestRegionSide = kTileSide + 2 * 127;

/// Eight neighbouring values.
struct alignas(16) Octet {
  static constexpr int kSize = 8;

  Words<kSize / 2> words;

  __device__ int operator[](int i) const {
    return i % 2 == 0 ? words[i / 2] & 0xFFFF : words[i / 2] >> 16;
  }
};

struct PaddedPlanes {
  PaddedPlanes(const PlaneFormat& format, Window window)
      : pitch(ceil_div(round_up(format.width, kTileSide) + 2 * window.radius_x, Octet::kSize)),
        height(round_up(format.height, kTileSide) + 2 * window.radius_y) {}

  __device__ Octet* row(int channel, int y) const {
    return octets + (std::size_t{1} * channel * height + y) * pitch;
  }

  Octet* octets = nullptr;
  int pitch;  // in octets
  int height;
};

constexpr int kPadWarps = 4;
constexpr int kPadRows = 8;

template <typename Sample>
__global__ void pad_kernel(const __grid_constant__ KernelPass pass, const Window window,
                           const PaddedPlanes padded) {
  const int pair = (blockIdx.x * kPadWarps + threadIdx.y) * kWarpSize + threadIdx.x;
  const int channel = blockIdx.z;
  if (2 * pair >= padded.pitch * Octet::kSize || !has_channel(pass.channels, channel)) return;
  const SampleColumn<Sample> even(pass, 2 * pair - window.radius_x, channel);
  const SampleColumn<Sample> odd(pass, 2 * pair + 1 - window.radius_x, channel);
  const int top = min(blockIdx.y * kPadRows, padded.height - kPadRows);
  const auto low = even.template values<kPadRows>(top - window.radius_y);
  const auto high = odd.template values<kPadRows>(top - window.radius_y);
#pragma unroll
  for (int i = 0; i < kPadRows; ++i) {
    reinterpret_cast<Word*>(padded.row(channel, top + i))[pair] = low[i] + (high[i] << 16);
  }
}

class Region {
 public:
  Region(const PaddedPlanes& padded, Window window)
      : padded_(padded),
        octets_(ceil_div(kTileSide + 2 * window.radius_x, Octet::kSize)),
        height_(kTileSide + 2 * window.radius_y),
        reciprocal_(ceil_div(1 << kReciprocalBits, octets_)) {}

  __device__ int height() const { return height_; }
  /// Rows are whole octets, so a few of these samples may lie under no window.
  __device__ int size() const { return octets_ * Octet::kSize * height_; }

  /// The block's threads share out the calls visit(octet, x, y).
  template <typename Visit>
  __device__ void for_each_octet(Visit visit) const {
    const Octet* corner =
        padded_.row(blockIdx.z, blockIdx.y * kTileSide) + blockIdx.x * (kTileSide / Octet::kSize);
    const int count = octets_ * height_;
    const auto load = [&](int i) {
      const int y = row_of(i);
      const Octet* octet = corner + (y * (padded_.pitch - octets_) + i);
      return Octet{load_words<Octet::kSize / 2, sizeof(Octet)>(
          reinterpret_cast<const std::uint8_t*>(octet))};
    };
    Octet next = load(threadIdx.x);
#pragma unroll 1
    for (int i = threadIdx.x; i < count; i += kThreads) {
      const Octet octet = next;
      if (i + kThreads < count) next = load(i + kThreads);
      visit(octet, (i - row_of(i) * octets_) * Octet::kSize, row_of(i));
    }
  }

 private:
  static_assert(kThreads * Octet::kSize <= kTileSide * kTileSide, "each thread has an octet");
  static constexpr int kReciprocalBits = 20;  // exact for the largest region

  __device__ int row_of(int octet) const {
    return octet * reciprocal_ >> kReciprocalBits;
  }

  PaddedPlanes padded_;
  int octets_;  // in a row
  int height_;
  int reciprocal_;
};

}  // namespace cufilters::cuda::rank_sweep
