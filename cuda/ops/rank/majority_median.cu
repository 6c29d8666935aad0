// SPDX-License-Identifier: LGPL-2.1-or-later
// Medians from 5x5 to 9x9, by majorities of bits (Chen, 1989). From the top down, each bit of the
// median is that of most samples. A sample that has differed from the median keeps its vote for all
// lower bits. That is only logic, so a word holds the same bit of 32 pixels.
//
// A word's pixels are every fourth row of one column. The next row then lies in another word, and
// not in another bit.
#include "cuda/ops/rank/methods.h"
#include "cuda/tiles/bits.cuh"
#include "cuda/tiles/block_tile.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/tuning.h"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kPhases = 4;
constexpr int kTileRows = kPhases * kWordBits;
constexpr int kColumns = kMajorityColumns;  // of results, in samples
static_assert(kColumns == kWarpSize);
constexpr int kThreads = kColumns * kPhases;

template <typename PixelLayout, int Radius>
struct Form {
  using L = PixelLayout;
  using Sample = typename L::Sample;
  static constexpr int kRadius = Radius;
  static constexpr int kSide = 2 * Radius + 1;
  static constexpr int kBits = 8 * L::kSampleBytes;
  static constexpr int kRows = kTileRows - 2 * Radius;
  static constexpr int kReach = Radius * L::kChannels;
  static constexpr int kPitch = kColumns + 2 * kReach;

  using Tile = BlockTile<L, kColumns * L::kSampleBytes, kRows, Radius>;
  using Planes = Words<kBits>;
  struct Shared {
    Word samples[kBits][kPhases][kPitch];
    Word medians[kBits][kPhases][kColumns];
  };
};

/// Between 32 samples and their bit planes, either way. Sample i lies in word i % Bits.
template <std::size_t Bits>
__device__ void transpose_in_place(std::array<Word, Bits>& words) {
  Word low_columns = Bits == 8 ? 0x0F0F0F0F : 0x00FF00FF;
#pragma unroll
  for (int distance = Bits / 2; distance > 0; distance /= 2) {
#pragma unroll
    for (int i = 0; i < static_cast<int>(Bits); ++i) {
      if ((i & distance) != 0) continue;
      const Word low = words[i];
      const Word high = words[i + distance];
      const bool bytes = distance == 8;
      words[i] =
          bytes ? __byte_perm(low, high, 0x6240) : choose_bits(low_columns, low, high << distance);
      words[i + distance] =
          bytes ? __byte_perm(low, high, 0x7351) : choose_bits(low_columns, low >> distance, high);
    }
    low_columns ^= low_columns << distance / 2;
  }
}

template <typename F>
__device__ void slice(const typename F::Tile& tile, typename F::Shared& shared) {
#pragma unroll 1
  for (unsigned task = threadIdx.y * kColumns + threadIdx.x; task < kPhases * F::kPitch;
       task += kThreads) {
    const int x = task % F::kPitch;
    const int phase = task / F::kPitch;
    typename F::Planes planes{};
#pragma unroll
    for (int i = 0; i < kWordBits; ++i) {
      const Word sample = tile.sample(x - F::kReach, phase + kPhases * i - F::kRadius);
      // It enters at the top, and moves the word's earlier samples down.
      Word& word = planes[i % F::kBits];
      word = __funnelshift_r(word, sample, F::kBits);
    }
    transpose_in_place(planes);
#pragma unroll
    for (int bit = 0; bit < F::kBits; ++bit) shared.samples[bit][phase][x] = planes[bit];
  }
  __syncthreads();
}

/// Full adders leave half as many carries, whose majority is the same. The last sum breaks a tie.
template <std::size_t Count>
__device__ Word majority(const std::array<Word, Count>& votes) {
  static_assert(Count % 2 == 1);
  if constexpr (Count == 1) {
    return votes[0];
  } else {
    Words<Count / 2 | 1> carries;
    Word sum = votes[0];
#pragma unroll
    for (std::size_t i = 0; i < Count / 2; ++i) {
      const Word first = votes[2 * i + 1];
      const Word second = votes[2 * i + 2];
      carries[i] = logic<(kFirst & kSecond) | (kThird & (kFirst | kSecond))>(sum, first, second);
      sum = logic<kFirst ^ kSecond ^ kThird>(sum, first, second);
    }
    if (Count / 2 % 2 == 0) carries.back() = sum;
    return majority(carries);
  }
}

/// The thread's 32 windows, each of which ends in the row of its bit.
template <typename F>
class Windows {
 public:
  /// Logic fills the integer unit, so words are shifted on the multiplier. With a constant for
  /// `two`, the compiler would undo that.
  __device__ Windows(const typename F::Shared& shared, Word two) : shared_(shared) {
    const int phase = threadIdx.y;
#pragma unroll
    for (int up = 0; up < F::kSide; ++up) {
      factors_[up] = up >= kPhases ? factors_[up - kPhases] * two : (up > phase ? two : 1);
    }
  }

  /// The samples are numbered column by column, from the last row up.
  __device__ Word bits(int sample, int bit) const {
    const int up = sample % F::kSide;
    const int x = threadIdx.x + sample / F::kSide * F::L::kChannels;
    const Word word = shared_.samples[bit][(threadIdx.y - up) % kPhases][x];
    return up == 0 ? word : word * factors_[up];
  }

 private:
  const typename F::Shared& shared_;
  Words<F::kSide> factors_;
};

/// The bits that hold no value are zeros.
template <typename F>
__device__ typename F::Planes find_medians(const KernelPass& pass, const Windows<F>& windows,
                                           typename F::Shared& shared) {
  constexpr int kArea = F::kSide * F::kSide;
  const int lowest = F::kBits == 8 ? 0 : pass.format.shift;
  const int highest = F::kBits == 8 ? 7 : lowest + pass.format.depth - 1;
  const auto median = [&](int bit) -> Word& {
    return shared.medians[bit][threadIdx.y][threadIdx.x];
  };
  Words<kArea> votes;
  Words<kArea> undecided;
#pragma unroll
  for (int i = 0; i < kArea; ++i) {
    votes[i] = windows.bits(i, highest);
    undecided[i] = ~Word{0};
  }
  Word winner = median(highest) = majority(votes);
#pragma unroll 1
  for (int bit = highest - 1; bit >= lowest; --bit) {
#pragma unroll
    for (int i = 0; i < kArea; ++i) {
      undecided[i] &= ~(votes[i] ^ winner);
      votes[i] = choose_bits(undecided[i], windows.bits(i, bit), votes[i]);
    }
    winner = median(bit) = majority(votes);
  }
  typename F::Planes planes;
#pragma unroll
  for (int bit = 0; bit < F::kBits; ++bit)
    planes[bit] = bit >= lowest && bit <= highest ? median(bit) : 0;
  return planes;
}

template <typename F>
__device__ void overwrite_column(const typename F::Tile& tile, typename F::Planes medians) {
  transpose_in_place(medians);
#pragma unroll
  for (int i = 0; i < kWordBits; ++i) {
    const int phase = threadIdx.y % kPhases;
    const int y = phase + kPhases * i - 2 * F::kRadius;
    if (y >= 0) tile.sample(threadIdx.x, y) = medians[i % F::kBits] >> i / F::kBits * F::kBits;
  }
}

template <typename F>
__global__ void __launch_bounds__(kThreads, majority_blocks_per_sm(F::kRadius))
    majority_kernel(const __grid_constant__ KernelPass pass, Word two) {
  await_earlier_kernels();
  __shared__ typename F::Shared shared;
  if (are_samples_outside_roi(pass, blockIdx.x * kColumns, blockIdx.y * F::kRows, kColumns,
                              F::kRows))
    return;
  const typename F::Tile tile(pass, kThreads);
  slice<F>(tile, shared);
  if (F::L::kChannels < 4 || has_channel(pass.channels, threadIdx.x % 4))
    overwrite_column<F>(tile, find_medians<F>(pass, Windows<F>(shared, two), shared));
  __syncthreads();
  write_block<kThreads, kColumns * F::L::kSampleBytes, F::kRows>(pass, [&](int x, int y) {
    const auto read = [&](int row) { return tile.template read<4, sizeof(uint4)>(x, row); };
    return std::array{read(y), read(y + 1)};
  });
}

template <int Radius>
void launch_form(const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  with_layout(format, [&]<typename L>(L) {
    using F = Form<L, Radius>;
    const Grid grid{
        dim3(ceil_div(format.row_samples(), kColumns), ceil_div(format.height, F::kRows)),
        dim3(kColumns, kPhases)};
    launch_kernel(majority_kernel<F>, grid, with, Word{2});
  });
}

}  // namespace

bool try_majority_median(const Rank& op, const Launch& with) {
  constexpr int kLeastRadius = 2;
  constexpr std::array kLaunchers{launch_form<2>, launch_form<3>, launch_form<4>};
  const int radius = op.window.radius_x;
  const int index = radius - kLeastRadius;
  if (index < 0 || index >= std::ssize(kLaunchers) || !op.is_square_median(radius)) return false;
  kLaunchers[index](with);
  return true;
}

}  // namespace cufilters::cuda
