// SPDX-License-Identifier: LGPL-2.1-or-later
// The samples under all the windows of a block's tile.
#pragma once

#include "cuda/ops/rank/sweep/padded_planes.cuh"

namespace cufilters::cuda::rank_sweep {

constexpr int kThreads = 512;
constexpr int kLargestRegionSide = kTileSide + 2 * Rank::kMaxRadius;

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
