// SPDX-License-Identifier: LGPL-2.1-or-later
// A few pixels of a row, held in registers. Every index into a strip is a constant once the
// caller's loops are unrolled.
#pragma once

#include "cuda/tiles/floats.cuh"
#include "cuda/tiles/plane_io.cuh"

namespace cufilters::cuda {

/// The sample values of `Pixels` pixels in a row, and of one more pixel on each side.
template <typename L, int Pixels>
struct Strip {
  using Sample = typename L::Sample;
  static constexpr int kChannels = L::kChannels;
  static constexpr int kPixels = Pixels;
  static constexpr int kSamples = Pixels * kChannels;
  static constexpr int kWords = Pixels * L::kPixelBytes / kWordBytes;
  static constexpr int kSamplesPerWord = kWordBytes / L::kSampleBytes;
  static constexpr bool kBytes = L::kSampleBytes == 1;
  /// Sample i and sample i + kPairs share a register in pair().
  static constexpr int kPairs = kSamples / 2;

  Word left;  // these two have zeros above their pixel
  Words<kWords> words;
  Word right;

  /// `index` runs from -kChannels to kSamples + kChannels - 1.
  __device__ Word sample(int index) const { return with_upper_bits(index, 0); }

  /// The value less `origin`, which is a whole number.
  __device__ float real(int index, float origin = 0) const {
    return __uint_as_float(with_upper_bits(index, kIntegerFloatBits)) - (kIntegerFloat + origin);
  }

  /// The samples of a pixel of bytes, from -1 to kPixels, in the low bytes.
  __device__ Word pixel(int x) const {
    const int first = x * kChannels;
    return __funnelshift_r(word_of(first), word_of(first + kChannels - 1), 8 * byte_of(first));
  }

  /// An 8-bit value fills both bytes of its lane, which keeps the order and saves a mask.
  __device__ Word pair(int index) const {
    const int other = index + kPairs;
    return __byte_perm(word_of(index), word_of(other),
                       selector(index) | (selector(other) + 0x44) << 8);
  }

  /// Packs the low bits of each value.
  static __device__ Words<kWords> pack(const Words<kSamples>& values) {
    Words<kWords> packed;
#pragma unroll
    for (int i = 0; i < kWords; ++i) {
      const Word* first = &values[i * kSamplesPerWord];
      if constexpr (kBytes) {
        packed[i] = __byte_perm(__byte_perm(first[0], first[1], 0x40),
                                __byte_perm(first[2], first[3], 0x40), 0x5410);
      } else {
        packed[i] = __byte_perm(first[0], first[1], 0x5410);
      }
    }
    return packed;
  }

  static __device__ Words<kWords> pack_pairs(const Words<kPairs>& pairs) {
    static_assert(kWords % 2 == 0, "each lane fills words of its own");
    Words<kWords> packed;
#pragma unroll
    for (int i = 0; i < kWords / 2; ++i) {
      const Word* first = &pairs[i * kSamplesPerWord];
      const Word low = kBytes ? __byte_perm(first[0], first[1], 0x6240) : first[0];
      const Word high = kBytes ? __byte_perm(first[2], first[3], 0x6240) : first[1];
      packed[i] = __byte_perm(low, high, 0x5410);
      packed[i + kWords / 2] = __byte_perm(low, high, 0x7632);
    }
    return packed;
  }

  /// Moves every pixel one place to the left, and takes in a new one on the right.
  __device__ void shift_in(Word pixel) {
    left = words[0];
#pragma unroll
    for (int i = 0; i < kWords; ++i) {
      words[i] =
          __funnelshift_rc(words[i], i + 1 < kWords ? words[i + 1] : right, 8 * L::kPixelBytes);
    }
    right = pixel;
  }

 private:
  __device__ Word word_of(int index) const {
    return index < 0 ? left : (index < kSamples ? words[index / kSamplesPerWord] : right);
  }

  static constexpr int byte_of(int index) {
    return (index < 0 ? index + kChannels : index) % kSamplesPerWord * L::kSampleBytes;
  }

  /// The __byte_perm digits of a sample's bytes.
  static constexpr Word selector(int index) {
    return byte_of(index) * 0x11 + (kBytes ? 0 : 0x10);
  }

  __device__ Word with_upper_bits(int index, Word upper) const {
    return __byte_perm(word_of(index), upper,
                       kBytes ? 0x7650 | byte_of(index) : 0x7600 | selector(index));
  }
};

}  // namespace cufilters::cuda
