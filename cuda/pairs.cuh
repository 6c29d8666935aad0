// SPDX-License-Identifier: LGPL-2.1-or-later
// Ordering of two 16-bit lanes in one register.
#pragma once

#include <cuda_fp16.h>

#include <cstring>

#include "cuda/launch.cuh"

namespace cufilters::cuda {

/// Ampere and Ada take four instructions for a packed integer minimum, and one for a pair of
/// halves. Small integers, read as halves, keep their order.
template <typename Sample>
constexpr bool kOrderAsHalves =
#if __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ < 900
    sizeof(Sample) == 1;
#else
    false;
#endif

template <typename To, typename From>
__device__ To same_bits(From from) {
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof(to));
  return to;
}

template <typename Sample>
__device__ Word least(Word a, Word b, Word c) {
  if constexpr (kOrderAsHalves<Sample>) {
    return same_bits<Word>(
        __hmin2(__hmin2(same_bits<__half2>(a), same_bits<__half2>(b)), same_bits<__half2>(c)));
  } else {
    return __vimin3_u16x2(a, b, c);
  }
}

template <typename Sample>
__device__ Word greatest(Word a, Word b, Word c) {
  if constexpr (kOrderAsHalves<Sample>) {
    return same_bits<Word>(
        __hmax2(__hmax2(same_bits<__half2>(a), same_bits<__half2>(b)), same_bits<__half2>(c)));
  } else {
    return __vimax3_u16x2(a, b, c);
  }
}

struct SortedPairs {
  Word low;
  Word middle;
  Word high;
};

template <typename Sample>
__device__ SortedPairs sort_pairs(Word a, Word b, Word c) {
  const Word low = least<Sample>(a, b, c);
  const Word high = greatest<Sample>(a, b, c);
  return {low, a ^ b ^ c ^ low ^ high, high};
}

}  // namespace cufilters::cuda
