// SPDX-License-Identifier: LGPL-2.1-or-later
// A box of any size. A block takes a few rows. Each thread keeps running sums down the columns of
// one strip; the block adds these up along the row, and a window's sum is the difference of two
// such totals. A tall window starts from the sums of whole bands of rows, made by an earlier
// kernel.
#include "cuda/ops/box/methods.h"

#include <algorithm>
#include <bit>
#include <cub/warp/warp_scan.cuh>

#include "cuda/ops/box/extended_rows.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/tuning.h"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

/// Enough for the largest radius. More would overflow 48 KiB of shared memory.
constexpr int kMostThreads = 736;
constexpr int kBandThreads = 128;

/// The rounded quotient by a constant of at least 2, where that sum is below 2^31.
class Divisor {
 public:
  explicit Divisor(Word divisor)
      : half_(divisor / 2),
        shift_(std::bit_width(divisor - 1) - 1),
        factor_(((std::uint64_t{1} << (32 + shift_)) + divisor - 1) / divisor) {}

  __device__ Word mean_of(Word sum) const { return __umulhi(sum + half_, factor_) >> shift_; }

 private:
  Word half_;
  int shift_;
  Word factor_;
};

/// The same for any sum and count. The estimate is off by less than 1.
template <typename Total>
__device__ Word mean_of(Total sum, int count) {
  sum += count / 2;
  const Word estimate = __fdividef(static_cast<float>(sum), count);
  const int remainder = static_cast<Word>(sum) - estimate * count;
  return estimate + (remainder >= count) - (remainder < 0);
}

template <typename L>
struct Job {
  using S = WideStrip<L>;

  ExtendedRows<L> strips;
  Window window;
  Divisor area;
  int rows;   // of a block, and of a band
  int bands;  // that a block's first window starts from
  /// Band b starts radius_y rows above block b. Its sums lie in fours, strip beside strip.
  uint4* band_sums = nullptr;
  /// For each sample of a strip, where the totals at its window's ends lie in shared memory.
  std::array<int, S::kSamples> before{};
  std::array<int, S::kSamples> through{};

  __device__ uint4& band_sum(int band, int four, int strip) const {
    return band_sums[(band * (S::kSamples / 4) + four) * strips.count() + strips.margin + strip];
  }
};

template <typename L>
using ColumnSums = Words<WideStrip<L>::kSamples>;

/// Adds the rows [top, bottom).
template <typename L>
__device__ void add_rows(const StripColumn<L>& column, int top, int bottom, ColumnSums<L>& sums) {
  constexpr int kAtOnce = 4;
  for (int y = top; y < bottom; y += kAtOnce) {
    std::array<typename ExtendedRows<L>::Stored, kAtOnce> rows{};
#pragma unroll
    for (int row = 0; row < kAtOnce; ++row) {
      if (y + row < bottom) rows[row] = column.read(y + row);
    }
#pragma unroll
    for (const auto& row : rows) {
#pragma unroll
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += column.values(row).sample(i);
    }
  }
}

template <typename L>
__global__ void __launch_bounds__(kBandThreads)
    band_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Job<L> job) {
  await_earlier_kernels();
  const int strip = blockIdx.x * kBandThreads + threadIdx.x - job.strips.margin;
  if (strip >= job.strips.end()) return;
  const int top = blockIdx.y * job.rows - job.window.radius_y;
  ColumnSums<L> sums{};
  add_rows(StripColumn(pass, job.strips, strip), top, top + job.rows, sums);
#pragma unroll
  for (std::size_t i = 0; i < sums.size(); i += 4) {
    job.band_sum(blockIdx.y, i / 4, strip) = {sums[i], sums[i + 1], sums[i + 2], sums[i + 3]};
  }
}

/// The sums of the block's first window, less its last row.
template <typename L>
__device__ ColumnSums<L> first_sums(const Job<L>& job, const StripColumn<L>& column, int strip) {
  ColumnSums<L> sums{};
#pragma unroll 2
  for (int band = 0; band < job.bands; ++band) {
#pragma unroll
    for (std::size_t i = 0; i < sums.size(); i += 4) {
      const uint4 four = __ldg(&job.band_sum(blockIdx.y + band, i / 4, strip));
      sums[i] += four.x;
      sums[i + 1] += four.y;
      sums[i + 2] += four.z;
      sums[i + 3] += four.w;
    }
  }
  const int top = blockIdx.y * job.rows;
  const int radius = job.window.radius_y;
  add_rows(column, top - radius + job.bands * job.rows, top + radius, sums);
  return sums;
}

/// Fills `totals` with each channel's sums from the block's left end up to each column. Sample i
/// of every strip comes before sample i + 1 of any, so that no two lanes share a bank.
template <typename L, typename Total>
__device__ void add_along_row(const ColumnSums<L>& sums, Total* totals) {
  constexpr int kSamples = WideStrip<L>::kSamples;
  using Scan = cub::WarpScan<Total>;
  __shared__ typename Scan::TempStorage storage[kMostThreads / kWarpSize];
  __shared__ Total warp_totals[kMostThreads / kWarpSize][L::kChannels];
  const int warp = threadIdx.x / kWarpSize;

  std::array<Total, L::kChannels> running;
#pragma unroll
  for (int channel = 0; channel < L::kChannels; ++channel) {
    Word own = 0;
#pragma unroll
    for (int i = channel; i < kSamples; i += L::kChannels) own += sums[i];
    Total through_own;
    Scan(storage[warp]).InclusiveSum(Total{own}, through_own);
    if (threadIdx.x % kWarpSize == kWarpSize - 1) warp_totals[warp][channel] = through_own;
    running[channel] = through_own - own;
  }
  __syncthreads();
  for (int earlier = 0; earlier < warp; ++earlier) {
#pragma unroll
    for (int channel = 0; channel < L::kChannels; ++channel) {
      running[channel] += warp_totals[earlier][channel];
    }
  }
#pragma unroll
  for (int i = 0; i < kSamples; ++i) {
    totals[i * blockDim.x + threadIdx.x] = running[i % L::kChannels] += sums[i];
  }
  __syncthreads();
}

template <typename L, typename Total>
__device__ auto means_of(const KernelPass& pass, const Job<L>& job, const Total* totals, int strip,
                         int y) {
  using S = WideStrip<L>;
  const auto sum = [&](int i) {
    return totals[threadIdx.x + job.through[i]] - totals[threadIdx.x + job.before[i]];
  };
  Words<S::kSamples> means;
  if (sizeof(Total) == sizeof(Word) && pass.border != Border::inside) {
#pragma unroll
    for (int i = 0; i < S::kSamples; ++i) means[i] = job.area.mean_of(sum(i));
  } else {
    const int height = pass.counted_span(y, job.window.radius_y, pass.format.height);
#pragma unroll
    for (int i = 0; i < S::kSamples; ++i) {
      const int x = strip * S::kPixels + i / L::kChannels;
      const int width = pass.counted_span(x, job.window.radius_x, pass.format.width);
      means[i] = mean_of(sum(i), width * height);
    }
  }
  return means;
}

/// The kernel's last step, from the means and the samples at the windows' centres to the results.
struct KeepMeans {
  template <typename L>
  static __device__ bool reads_centres(const KernelPass& pass) {
    return L::kChannels == 4 && pass.filtered != ~0U;
  }

  template <typename S>
  __device__ auto operator()(const KernelPass& pass, const Words<S::kSamples>& means,
                             const S& centres) const {
    auto words = S::pack(means);
    if constexpr (S::kChannels == 4) {
#pragma unroll
      for (int i = 0; i < S::kWords; ++i)
        words[i] = merge_channels(pass, words[i], centres.words[i]);
    }
    return words;
  }
};

struct CompareWithMeans {
  Comparison comparison;

  template <typename L>
  static __device__ bool reads_centres(const KernelPass&) {
    return true;
  }

  template <typename S>
  __device__ auto operator()(const KernelPass&, Words<S::kSamples> means, const S& centres) const {
#pragma unroll
    for (int i = 0; i < S::kSamples; ++i) means[i] = comparison.draw(centres.sample(i), means[i]);
    return S::pack(means);
  }
};

/// Totals may wrap around, as long as a window's sum fits.
template <typename L, typename Total, typename Finish>
__global__ void __launch_bounds__(kMostThreads)
    box_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Job<L> job,
               const Finish finish) {
  await_earlier_kernels();
  using S = WideStrip<L>;
  extern __shared__ uint4 shared_memory[];
  auto* totals = reinterpret_cast<Total*>(shared_memory);
  const int margin = job.strips.margin;
  const int length = blockDim.x - 2 * margin;
  const int place = threadIdx.x - margin;
  const int strip = min(static_cast<int>(blockIdx.x) * length + place, job.strips.end() - 1);
  const bool writes = place >= 0 && place < length && strip < job.strips.inside;
  const int top = blockIdx.y * job.rows;
  if (is_outside_roi(pass, blockIdx.x * length * S::kPixels, top, length * S::kPixels, job.rows))
    return;
  const int radius = job.window.radius_y;
  const StripColumn column(pass, job.strips, strip);
  const int byte_x = strip * ExtendedRows<L>::kStripBytes;

  auto entering = column.read(top + radius);
  typename ExtendedRows<L>::Stored leaving{};
  ColumnSums<L> sums = first_sums(job, column, strip);
  for (int y = top; y < min(top + job.rows, pass.format.height); ++y) {
#pragma unroll
    for (int i = 0; i < S::kSamples; ++i) {
      sums[i] += column.values(entering).sample(i) - column.values(leaving).sample(i);
    }
    entering = column.read(y + radius + 1);
    leaving = column.read(y - radius);
    typename ExtendedRows<L>::Stored original{};
    if (Finish::template reads_centres<L>(pass)) original = column.read(y);

    add_along_row<L>(sums, totals);
    if (!writes) continue;
    auto words = finish(pass, means_of(pass, job, totals, strip, y), column.values(original));
#pragma unroll
    for (Word& word : words) word = to_stored<typename L::Sample>(pass, word);
    write_strip(pass, byte_x, y, words);
  }
}

template <typename L>
void sum_bands(Job<L>& job, const Launch& with) {
  const int bands = ceil_div(with.pass.format.height, job.rows) + job.bands - 1;
  job.band_sums = with.workspace.between_kernels.reserve<uint4>(
      with.allocator, bands * job.strips.count() * WideStrip<L>::kSamples / 4);
  const Grid grid{dim3(ceil_div(job.strips.count(), kBandThreads), bands), dim3(kBandThreads)};
  launch_kernel(band_kernel<L>, grid, with, job);
}

template <typename L, typename Total, typename Finish>
void launch_box(Window window, Finish finish, const Launch& with) {
  using S = WideStrip<L>;
  const BoxTuning tuning = box_tuning(window.radius_y);
  Job<L> job{ExtendedRows<L>(window.radius_x + 1, with), window, Divisor(window.area()),
             tuning.rows, tuning.from_bands ? 2 * window.radius_y / tuning.rows : 0};
  if (job.bands > 0) sum_bands(job, with);

  const int margins = 2 * job.strips.margin;
  const int most_threads =
      std::clamp(round_up(4 * margins, kWarpSize), tuning.threads, kMostThreads);
  const int blocks = ceil_div(job.strips.inside, most_threads - margins);
  const int threads = round_up(ceil_div(job.strips.inside, blocks) + margins, kWarpSize);
  const auto place_of = [&](int sample) {
    const int within = floor_mod(sample, S::kSamples);
    return within * threads + (sample - within) / S::kSamples;
  };
  for (int i = 0; i < S::kSamples; ++i) {
    job.before[i] = place_of(i - (window.radius_x + 1) * L::kChannels);
    job.through[i] = place_of(i + window.radius_x * L::kChannels);
  }
  const Grid grid{dim3(blocks, ceil_div(with.pass.format.height, job.rows)), dim3(threads),
                  threads * S::kSamples * sizeof(Total)};
  launch_kernel(box_kernel<L, Total, Finish>, grid, with, job, finish);
}

template <typename L, typename Finish>
void launch_layout(Window window, Finish finish, const Launch& with) {
  if constexpr (L::kSampleBytes == 2) {
    const std::int64_t bound = std::int64_t{window.area()} << with.pass.format.depth;
    if (bound > 1U << 31) return launch_box<L, std::uint64_t>(window, finish, with);
  }
  launch_box<L, Word>(window, finish, with);
}

}  // namespace

void launch_running_box(Window window, const Launch& with) {
  with_layout(with.pass.format,
              [&]<typename L>(L) { launch_layout<L>(window, KeepMeans{}, with); });
}

void launch_running_box(Window window, Comparison comparison, const Launch& with) {
  with_sample_type(with.pass.format, [&]<typename Sample>(Sample) {
    launch_layout<Layout<Sample, 1>>(window, CompareWithMeans{comparison}, with);
  });
}

}  // namespace cufilters::cuda
