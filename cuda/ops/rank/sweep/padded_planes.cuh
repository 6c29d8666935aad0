// SPDX-License-Identifier: LGPL-2.1-or-later
// The sweep reads each sample several times. So it works on a copy of the plane that has its
// border and whole tiles, one channel at a time and 16 bits a sample.
#pragma once

#include "cuda/ops/rank/sample_column.cuh"

namespace cufilters::cuda::rank_sweep {

constexpr int kTileSide = 64;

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
  await_earlier_kernels();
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

}  // namespace cufilters::cuda::rank_sweep
