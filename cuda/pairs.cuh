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

/// A Strip::pair() as the functions below want it.
template <typename Sample>
__device__ Word comparable(Word pair) {
  return kOrderAsHalves<Sample> ? pair & 0x00FF00FF : pair;
}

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

/// Sorts three pairs. Minima and maxima keep the integer unit full, so the middle is found on the
/// multiplier, as the sum less the other two.
struct PairSorter {
  /// A kernel argument, since the compiler would turn a product with a constant into a subtraction.
  Word minus_one = ~Word{0};

  template <typename Sample>
  __device__ SortedPairs sort(Word a, Word b, Word c) const {
    const Word low = least<Sample>(a, b, c);
    const Word high = greatest<Sample>(a, b, c);
    return {low, subtract(subtract(a + b + c, low), high), high};
  }

 private:
  __device__ Word subtract(Word sum, Word value) const {
    asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(value), "r"(minus_one));
    return sum;
  }
};

}  // namespace cufilters::cuda
