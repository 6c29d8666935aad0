// SPDX-License-Identifier: LGPL-2.1-or-later
// Neighbouring samples of a row, of any layout, on their way to floats and back.
#pragma once

#include <array>

#include "cuda/tiles/strip.cuh"

namespace cufilters::cuda {

template <std::size_t Count>
using Floats = std::array<float, Count>;

/// `Count` samples as they are stored.
template <typename Sample, std::size_t Count>
using Run = Words<Count * sizeof(Sample) / kWordBytes>;

/// The values less mid_value().
template <typename Sample, std::size_t Count>
__device__ Floats<Count> centred(const KernelPass& pass, Run<Sample, Count> run) {
#pragma unroll
  for (Word& word : run) word = to_values<Sample>(pass, word);
  const Strip<Layout<Sample, 1>, Count> strip{0, run, 0};
  const float middle = sizeof(Sample) == 1 ? 128 : pass.format.mid_value();
  Floats<Count> samples;
#pragma unroll
  for (std::size_t i = 0; i < Count; ++i) samples[i] = strip.real(i, middle);
  return samples;
}

/// floor(clamp(level, 0, max_value())), as values. `value_bits` are a KernelPass's.
template <typename Sample, std::size_t Count>
__device__ Run<Sample, Count> packed_floors(const Floats<Count>& levels, Word value_bits) {
  Run<Sample, Count> run;
#pragma unroll
  for (std::size_t i = 0; i < run.size(); ++i) {
    if constexpr (sizeof(Sample) == 1) {
      const float* four = &levels[4 * i];
      run[i] = push_bytes(four[0], four[1], push_bytes(four[2], four[3], 0));
    } else {
      run[i] = __vminu2(pack_halves(levels[2 * i], levels[2 * i + 1]), value_bits);
    }
  }
  return run;
}

/// The same as stored samples.
template <typename Sample, std::size_t Count>
__device__ Run<Sample, Count> floors_of(const KernelPass& pass, const Floats<Count>& levels) {
  auto run = packed_floors<Sample>(levels, pass.value_bits);
#pragma unroll
  for (Word& word : run) word = to_stored<Sample>(pass, word);
  return run;
}

/// The levels' floors in the filtered channels, and `originals` in the others.
template <typename L, std::size_t Count>
__device__ auto to_run(const KernelPass& pass, const Floats<Count>& levels,
                       const Run<typename L::Sample, Count>& originals) {
  auto run = floors_of<typename L::Sample>(pass, levels);
  if constexpr (L::kChannels == 4) {
#pragma unroll
    for (std::size_t i = 0; i < run.size(); ++i)
      run[i] = merge_channels(pass, run[i], originals[i]);
  }
  return run;
}

}  // namespace cufilters::cuda
