// SPDX-License-Identifier: LGPL-2.1-or-later
// Ordering of two 16-bit lanes in one register.
#pragma once

#include <cuda_fp16.h>

#include "cuda/tiles/bits.cuh"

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

template <typename Sample>
__device__ Word least(Word a, Word b) {
  if constexpr (kOrderAsHalves<Sample>) {
    return same_bits<Word>(__hmin2(same_bits<__half2>(a), same_bits<__half2>(b)));
  } else {
    return __vminu2(a, b);
  }
}

template <typename Sample>
__device__ Word greatest(Word a, Word b) {
  if constexpr (kOrderAsHalves<Sample>) {
    return same_bits<Word>(__hmax2(same_bits<__half2>(a), same_bits<__half2>(b)));
  } else {
    return __vmaxu2(a, b);
  }
}

template <typename Sample>
__device__ Word least(Word a, Word b, Word c) {
  return kOrderAsHalves<Sample> ? least<Sample>(least<Sample>(a, b), c) : __vimin3_u16x2(a, b, c);
}

template <typename Sample>
__device__ Word greatest(Word a, Word b, Word c) {
  return kOrderAsHalves<Sample> ? greatest<Sample>(greatest<Sample>(a, b), c)
                                : __vimax3_u16x2(a, b, c);
}

struct SortedPairs {
  Word low;
  Word middle;
  Word high;
};

/// Minima and maxima keep the integer unit full, so one value of each sort is found on the
/// multiplier, as the sum less the others.
struct PairSorter {
  /// Kernel arguments, since the compiler would turn products with constants into additions.
  Word one = 1;
  Word minus_one = ~Word{0};

  template <typename Sample>
  __device__ void exchange(Word& low, Word& high) const {
    const Word sum = multiply_add(low, one, high);
    low = least<Sample>(low, high);
    high = subtract(sum, low);
  }

  template <typename Sample>
  __device__ SortedPairs sort(Word a, Word b, Word c) const {
    const Word low = least<Sample>(a, b, c);
    const Word high = greatest<Sample>(a, b, c);
    return {low, subtract(subtract(a + b + c, low), high), high};
  }

 private:
  static __device__ Word multiply_add(Word value, Word factor, Word sum) {
    asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(value), "r"(factor));
    return sum;
  }

  __device__ Word subtract(Word sum, Word value) const {
    return multiply_add(value, minus_one, sum);
  }
};

}  // namespace cufilters::cuda
