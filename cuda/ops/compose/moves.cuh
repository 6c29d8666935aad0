// SPDX-License-Identifier: LGPL-2.1-or-later
// A Compose of only moves and constants, which is what takes a packed format apart and puts it
// together. Between aligned planes, a thread loads and stores whole vectors.
#pragma once

#include <algorithm>
#include <optional>
#include <variant>

#include "core/ops/compose.h"
#include "cuda/tiles/strip.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace moves {

constexpr int kThreads = 128;

/// Where one channel of the target comes from.
struct Origin {
  SourcePlane plane;  // null for a constant
  int first;
  int step;
  int last_sample;
  Word order;  // what to XOR into a __byte_perm selector, if the bytes of a sample are swapped
  Word value;
};

template <typename Sample, int Count, int Step>
__device__ Words<Count> read_stepping(const Origin& from, const std::uint8_t* row, int x) {
  constexpr int kSize = sizeof(Sample);
  constexpr int kWords = Count * Step * kSize / kWordBytes;
  const auto words = load_words<kWords, kWidestAccess<kWords>>(row + x * Step * kSize);
  const Word selector = (from.first * kSize * 0x11 + 0x10) ^ from.order;
  Words<Count> samples;
#pragma unroll
  for (int i = 0; i < Count; ++i) {
    const int byte = i * Step * kSize;
    const int word = byte / kWordBytes;
    samples[i] = __byte_perm(words[word], words[Step * kSize > kWordBytes ? word + 1 : word],
                             selector + byte % kWordBytes * 0x11);
  }
  return samples;
}

/// The bits above each sample hold anything.
template <typename Sample, int Count>
__device__ Words<Count> read(const Origin& from, int x, int y) {
  Words<Count> samples;
  const std::uint8_t* row = ColumnOf(from.plane, 0).at(y);
  if (from.plane.data == nullptr) {
#pragma unroll
    for (Word& sample : samples) sample = from.value;
  } else if ((x + Count) * from.step > from.last_sample + 1) {
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      const int index = min(from.first + (x + i) * from.step, from.last_sample);
      samples[i] =
          __byte_perm(__ldg(reinterpret_cast<const Sample*>(row) + index), 0, 0x10 ^ from.order);
    }
  } else if (from.step == 1) {
    samples = read_stepping<Sample, Count, 1>(from, row, x);
  } else if (from.step == 2) {
    samples = read_stepping<Sample, Count, 2>(from, row, x);
  } else {
    samples = read_stepping<Sample, Count, 4>(from, row, x);
  }
  return samples;
}

template <typename Sample, int Channels>
constexpr int kPixels = std::max<int>(16 / (Channels * sizeof(Sample)), 4);

template <typename Sample, int Channels>
__global__ void __launch_bounds__(kThreads)
    kernel(const __grid_constant__ KernelPass pass,
           const __grid_constant__ std::array<Origin, kMaxChannels> origins) {
  await_earlier_kernels();
  constexpr int kCount = kPixels<Sample, Channels>;
  using S = Strip<Layout<Sample, 1>, kCount * Channels>;
  const int x = (blockIdx.x * kThreads + threadIdx.x) * kCount;
  if (x >= pass.format.width) return;
  Words<S::kSamples> samples;
#pragma unroll
  for (int channel = 0; channel < Channels; ++channel) {
    const auto own = read<Sample, kCount>(origins[channel], x, blockIdx.y);
#pragma unroll
    for (int i = 0; i < kCount; ++i) samples[i * Channels + channel] = own[i];
  }
  write_strip(pass, x * Channels * sizeof(Sample), blockIdx.y, S::pack(samples));
}

/// Nothing unless the recipe moves whole stored samples.
inline std::optional<Origin> origin_of(const Compose::Recipe& recipe, const Pass& pass) {
  const PlaneFormat& target = pass.format;
  if (const auto* constant = std::get_if<Compose::Constant>(&recipe)) {
    if (target.big_endian) return std::nullopt;
    return Origin{{}, 0, 0, 0, 0, static_cast<Word>(constant->value)};
  }
  const auto* move = std::get_if<Compose::Move>(&recipe);
  if (move == nullptr) return std::nullopt;
  const auto [index, first, step] = move->from;
  const auto& [format, plane] = pass.inputs[index];
  if (format.depth != target.depth || format.height < target.height || step == 3 || first >= step ||
      alignment_of(plane) < 16) {
    return std::nullopt;
  }
  const Word order = format.big_endian != target.big_endian ? 0x11 : 0;
  return Origin{plane, first, step, format.row_samples() - 1, order, 0};
}

}  // namespace moves

inline bool try_moves(const Compose& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  if (format.depth % 8 != 0 || (format.channels != 1 && format.channels != 4)) return false;
  std::array<moves::Origin, kMaxChannels> origins{};
  for (int channel = 0; channel < format.channels; ++channel) {
    const auto origin = moves::origin_of(op.channels[channel], with.pass);
    if (!origin) return false;
    origins[channel] = *origin;
  }
  with_sample_type(format, [&]<typename Sample>(Sample) {
    const bool is_alone = format.channels == 1;
    const int pixels = is_alone ? moves::kPixels<Sample, 1> : moves::kPixels<Sample, 4>;
    launch_kernel(
        is_alone ? moves::kernel<Sample, 1> : moves::kernel<Sample, 4>,
        {dim3(ceil_div(format.width, moves::kThreads * pixels), format.height), moves::kThreads},
        with, origins);
  });
  return true;
}

}  // namespace cufilters::cuda
