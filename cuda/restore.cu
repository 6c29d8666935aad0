// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/kernels.h"
#include "cuda/plane_io.cuh"

namespace cufilters::cuda {
namespace {

using Run = Restore::Run;

// A thread takes one run of one row.
constexpr int kRuns = 8;
constexpr int kRows = 32;
constexpr int kMostRunBytes = Restore::kRunPixels * kMaxChannels * 2;

/// The rectangles that reach into a block.
struct Nearby {
  int count;
  Rectangle rectangles[Regions::kMostRectangles];

  __device__ Run pixels(int x, int y) const {
    Run run = 0;
    for (int i = 0; i < count; ++i) {
      const Rectangle part = rectangles[i];
      if (y >= part.top && y < part.bottom) run |= Restore::pixels_in_run(x, part.left, part.right);
    }
    return run;
  }
};

/// Copies the bytes that belong to no filtered pixel. `Piece` divides `bytes`.
template <typename Piece>
__device__ void restore_run(Run filtered, const Run* pixels_of_byte, const std::uint8_t* source,
                            std::uint8_t* target, int bytes) {
#pragma unroll 2
  for (int at = 0; at < bytes; at += sizeof(Piece)) {
    std::array<std::uint8_t, sizeof(Piece)> originals;
    Piece piece = __ldg(reinterpret_cast<const Piece*>(source + at));
    if (filtered != 0) {
      std::array<std::uint8_t, sizeof(Piece)> results;
      const Piece made = *reinterpret_cast<const Piece*>(target + at);
      memcpy(originals.data(), &piece, sizeof(Piece));
      memcpy(results.data(), &made, sizeof(Piece));
#pragma unroll
      for (std::size_t i = 0; i < sizeof(Piece); ++i) {
        if ((filtered & pixels_of_byte[at + i]) == 0) results[i] = originals[i];
      }
      memcpy(&piece, results.data(), sizeof(Piece));
    }
    *reinterpret_cast<Piece*>(target + at) = piece;
  }
}

__global__ void __launch_bounds__(kRuns* kRows)
    restore_kernel(const __grid_constant__ KernelPass pass, const Restore op) {
  __shared__ Nearby nearby;
  __shared__ Run pixels_of_byte[kMostRunBytes];
  static_assert(kMostRunBytes <= kRuns * kRows);
  const PlaneFormat& format = pass.format;
  const int run_bytes = Restore::run_bytes(format);
  const int thread = threadIdx.y * kRuns + threadIdx.x;
  if (thread == 0) nearby.count = 0;
  if (thread < run_bytes) pixels_of_byte[thread] = Restore::pixels_of_byte(thread, format);
  __syncthreads();

  constexpr int kPixels = kRuns * Restore::kRunPixels;
  const int luma_rows = format.halved_y ? 2 * kRows : kRows;
  for (unsigned i = thread; i < pass.wanted.rectangles.size(); i += kRuns * kRows) {
    const Rectangle part = pass.wanted.rectangles.data()[i];
    if (part.meets(blockIdx.x * kPixels, blockIdx.y * luma_rows, (blockIdx.x + 1) * kPixels,
                   (blockIdx.y + 1) * luma_rows)) {
      nearby.rectangles[atomicAdd(&nearby.count, 1)] = part;
    }
  }
  __syncthreads();

  const int run = blockIdx.x * kRuns + threadIdx.x;
  const int y = blockIdx.y * kRows + threadIdx.y;
  const int bytes = min(run_bytes, pass.row_bytes - run * run_bytes);
  if (bytes <= 0 || y >= format.height) return;
  const int x = run * Restore::kRunPixels;
  const auto [first, second] = op.rows_under(y, format);
  const Run filtered = op.to_filter(x, nearby.pixels(x, first), nearby.pixels(x, second));
  if (filtered == ~Run{0}) return;

  const std::uint8_t* source = pass.source.row(y) + run * run_bytes;
  std::uint8_t* target = pass.target.row(y) + run * run_bytes;
  const int alignment = min(min(pass.source_alignment, pass.target_alignment), bytes & -bytes);
  if (alignment == sizeof(uint4)) {
    restore_run<uint4>(filtered, pixels_of_byte, source, target, bytes);
  } else if (alignment >= kWordBytes) {
    restore_run<Word>(filtered, pixels_of_byte, source, target, bytes);
  } else {
    restore_run<std::uint8_t>(filtered, pixels_of_byte, source, target, bytes);
  }
}

}  // namespace

void launch(const Restore& op, const Launch& with) {
  const Grid grid{dim3(ceil_div(op.width, kRuns * Restore::kRunPixels),
                       ceil_div(with.pass.format.height, kRows)),
                  dim3(kRuns, kRows)};
  launch_kernel(restore_kernel, grid, with, op);
}

}  // namespace cufilters::cuda
