// SPDX-License-Identifier: LGPL-2.1-or-later
// Any rank of any window, at any depth. A block takes a tile of pixels and sweeps upwards through
// the values under all their windows. Each pixel counts those in its own window, and takes the
// value at which its count passes the rank.
//
// The sweep starts at the lowest value that can be a result, and goes on in ranges of as many
// samples as shared memory holds. Samples of one value that alone are too many need no order, and
// are only counted.
#include "cuda/ops/rank/methods.h"
#include "cuda/ops/rank/sweep/membership.cuh"
#include "cuda/ops/rank/sweep/window_counts.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/tuning.h"

namespace cufilters::cuda {
namespace rank_sweep {
namespace {

constexpr int kFineBins = 1 << (16 - kBinBits);

struct Job {
  Rank op;
  Region region;
  Folding along_x;
  Folding along_y;
};

struct Shared {
  struct Sweeping {
    alignas(16) CandidateList list;
    union {
      int cursors[kMostBins];
      Membership membership;
    };
  };

  union {
    Sweeping sweeping;
    CandidateSort::TempStorage sorting;
    BinScan::TempStorage scanning;
    WindowCounts counts;
  };
  int coarse_starts[kMostBins + 1];
  int fine_starts[kFineBins + 1];
  std::uint16_t results[kTileSide][kTileSide + 8];
};

static_assert(sizeof(Shared) <= kMostSharedBytes);

/// The whole block calls each method, and all take the same branches.
class Sweep {
 public:
  __device__ Sweep(const Job& job, Shared& shared) : job_(job), shared_(shared) {
    surplus_.fill(-job.op.index - 1);
  }

  __device__ void run(int depth) {
    const int shift = max(depth - kBinBits, 0);
    const Histogram coarse{shared_.coarse_starts, 1 << (depth - shift), 0, shift};
    // It covers the crowded coarse bin that the sweep is in, if any.
    Histogram fine{shared_.fine_starts, 1 << shift, -kFineBins, 0};
    coarse.count(job_.region, 0, shared_.scanning);

    // No window has more samples below a value than the region, nor fewer by more than it lacks.
    const int lowest_rank = job_.op.index;
    const int highest_rank = lowest_rank + job_.region.size() - job_.op.window.area();
    int from = 0;
    if (lowest_rank >= kRankSweepTuning.least_skipped) {
      from = coarse.value_of(coarse.bin_of_rank(lowest_rank));
      pass_values_below(from);
    }

    for (bool finished = false; !finished;) {
      const Histogram bins = from < fine.value_of(fine.bins) ? fine : coarse;
      const int begin = bins.bin_of(from);
      const int end = min(bins.bin_of_rank(bins.starts[begin] + kMostCandidates),
                          bins.bin_of_rank(highest_rank) + 1);
      if (end > begin) {
        finished = pass_bins(bins, begin, end);
        from = bins.value_of(end);
      } else if (bins.shift == 0) {
        finished = pass_values_below(++from);
      } else {
        fine.first_value = from;
        fine.count(job_.region, bins.starts[begin], shared_.scanning);
      }
    }
  }

 private:
  __device__ bool own_pixels_finished() const {
    int signs = 0;
#pragma unroll
    for (const int surplus : surplus_) signs |= surplus;
    return signs >= 0;
  }

  /// Only the last of these values can be a new result. Returns whether the tile is finished.
  __device__ bool pass_values_below(int limit) {
    const Window window = job_.op.window;
    shared_.counts.count_below(limit, job_.region, window);
#pragma unroll
    for (int i = 0; i < kOwnPixels; ++i) {
      if (surplus_[i] < 0) shared_.results[own_y(i)][own_x(i)] = limit - 1;
      surplus_[i] = shared_.counts.at(own_x(i), own_y(i), window) - job_.op.index - 1;
    }
    return __syncthreads_and(own_pixels_finished());
  }

  __device__ bool pass_bins(const Histogram& bins, int begin, int end) {
    const int count = bins.starts[end] - bins.starts[begin];
    if (count == 0) return false;
    auto& list = shared_.sweeping.list;
    list_candidates(job_.region, bins, begin, end, job_.along_x, job_.along_y,
                    shared_.sweeping.cursors, list);
    if (bins.shift > 0) sort_candidates(count, (end - begin) << bins.shift, list, shared_.sorting);

    for (int first = 0; first < count; first += Membership::kChunk) {
      shared_.sweeping.membership.mark(list + first, count - first, job_.along_x, job_.along_y);
      __syncthreads();
      if (!__all_sync(kWholeWarp, own_pixels_finished())) {
        pass_chunk(list + first, bins.value_of(begin));
      }
      if (__syncthreads_and(own_pixels_finished())) return true;
    }
    return false;
  }

  __device__ void pass_chunk(const Candidate* chunk, int first_value) {
    constexpr int kBatches = Membership::kBatches;
    const Membership& membership = shared_.sweeping.membership;
    // Of each pixel: the last batch that it entered unfinished, and its surplus then. Read as
    // unsigned, that is the greatest of these numbers.
    Words<kOwnPixels> entries{};
#pragma unroll
    for (int batch = 0; batch < kBatches; ++batch) {
#pragma unroll
      for (int i = 0; i < kOwnPixels; ++i) {
        entries[i] = max(entries[i], static_cast<Word>(surplus_[i] * kBatches + batch));
      }
      membership.add_counts(batch, surplus_);
    }

    unsigned just_finished = 0;
#pragma unroll
    for (int i = kOwnPixels - 1; i >= 0; --i) {
      just_finished = __funnelshift_l(entries[i] & ~surplus_[i], just_finished, 1);
    }
    // Lanes finish different pixels, so each takes its next one rather than all the same one.
    for (; just_finished != 0; just_finished &= just_finished - 1) {
      const int pixel = __ffs(just_finished) - 1;
      Word entry = entries[0];
#pragma unroll
      for (int i = 1; i < kOwnPixels; ++i) entry = i == pixel ? entries[i] : entry;
      const int x = own_x(pixel);
      const int y = own_y(pixel);
      const int found = membership.find(entry % kBatches, ~entry / kBatches + 1, x, y);
      shared_.results[y][x] = first_value + (chunk[found] >> kValueShift);
    }
  }

  const Job& job_;
  Shared& shared_;
  /// Of each pixel: the samples passed in its window, less those that it takes to reach the rank.
  PixelValues surplus_;
};

template <typename Sample>
__device__ void write_results(const KernelPass& pass, const Shared& shared) {
  const int x = threadIdx.x % kTileSide;
  const int column = blockIdx.x * kTileSide + x;
  const int top = blockIdx.y * kTileSide;
  if (column >= pass.format.width) return;
  for (int y = threadIdx.x / kTileSide; y < min(kTileSide, pass.format.height - top);
       y += kThreads / kTileSide) {
    write_sample<Sample>(pass, column * pass.format.channels + blockIdx.z, top + y,
                         shared.results[y][x]);
  }
}

__global__ void __launch_bounds__(kThreads, kRankSweepTuning.blocks_per_sm)
    sweep_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Job job) {
  await_earlier_kernels();
  extern __shared__ uint4 shared_memory[];
  auto& shared = *reinterpret_cast<Shared*>(shared_memory);
  if (is_outside_roi(pass, blockIdx.x * kTileSide, blockIdx.y * kTileSide, kTileSide, kTileSide))
    return;
  if (has_channel(pass.channels, blockIdx.z)) Sweep(job, shared).run(pass.format.depth);
  if (pass.format.sample_bytes() == 1) return write_results<std::uint8_t>(pass, shared);
  write_results<std::uint16_t>(pass, shared);
}

}  // namespace
}  // namespace rank_sweep

void launch_rank_sweep(const Rank& op, const Launch& with) {
  using namespace rank_sweep;
  const PlaneFormat& format = with.pass.format;
  const Window window = op.window;
  PaddedPlanes padded(format, window);
  padded.octets = with.workspace.between_kernels.reserve<Octet>(
      with.allocator, std::size_t{1} * padded.pitch * padded.height * format.channels);
  const Grid padding{dim3(ceil_div(padded.pitch * Octet::kSize / 2, kPadWarps * kWarpSize),
                          ceil_div(padded.height, kPadRows), format.channels),
                     dim3(kWarpSize, kPadWarps)};
  with_sample_type(format, [&]<typename Sample>(Sample) {
    launch_kernel(pad_kernel<Sample>, padding, with, window, padded);
  });

  const Grid tiles{
      dim3(ceil_div(format.width, kTileSide), ceil_div(format.height, kTileSide), format.channels),
      dim3(kThreads), sizeof(Shared)};
  launch_kernel(
      sweep_kernel, tiles, with,
      Job{op, Region(padded, window), Folding(window.radius_x), Folding(window.radius_y)});
}

}  // namespace cufilters::cuda
