// SPDX-License-Identifier: LGPL-2.1-or-later
// One launch for all planes. It waits on memory more than it works, so a thread asks for its
// samples before the block looks at the rectangles.
#include <algorithm>

#include "core/ops/region_blend.h"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

using Run = RegionBlend::Run;

/// What a thread takes of a row. It divides every run.
using Piece = Words<4>;
constexpr int kPieceBytes = sizeof(Piece);
constexpr int kMostRunBytes = RegionBlend::kRunPixels * kMaxChannels * 2;

constexpr int kPiecesAbreast = 16;
constexpr int kThreads = 256;
constexpr int kRowsOfThread = 2;
constexpr int kBlockBytes = kPiecesAbreast * kPieceBytes;
constexpr int kBlockRows = kThreads / kPiecesAbreast * kRowsOfThread;

struct Plane {
  PlaneFormat format;
  SourcePlane source;
  TargetPlane target;
  int row_bytes;
  int source_alignment;
  int target_alignment;
};

/// The rectangles that reach into a block.
struct Nearby {
  int count;
  Rectangle rectangles[kMostRectangles];

  /// For the whole block.
  __device__ void find(Rectangles all, const PlaneFormat& format) {
    const int run_bytes = RegionBlend::run_bytes(format);
    const int left = blockIdx.x * kBlockBytes / run_bytes * RegionBlend::kRunPixels;
    const int right = ceil_div((blockIdx.x + 1) * kBlockBytes, run_bytes) * RegionBlend::kRunPixels;
    const int rows = format.halved_y ? 2 * kBlockRows : kBlockRows;
    if (threadIdx.x == 0) count = 0;
    __syncthreads();
    for (unsigned i = threadIdx.x; i < all.size(); i += kThreads) {
      const Rectangle part = all.data()[i];
      if (part.meets(left, blockIdx.y * rows, right, (blockIdx.y + 1) * rows)) {
        rectangles[atomicAdd(&count, 1)] = part;
      }
    }
    __syncthreads();
  }

  __device__ Run pixels(int x, int y) const {
    Run run = 0;
    for (int i = 0; i < count; ++i) {
      const Rectangle part = rectangles[i];
      if (y >= part.top && y < part.bottom)
        run |= RegionBlend::pixels_in_run(x, part.left, part.right);
    }
    return run;
  }
};

/// Reads the first `bytes` of a piece, by the widest access that is aligned.
__device__ Piece load_piece(const std::uint8_t* from, int bytes, int alignment) {
  alignment = min(alignment, bytes & -bytes);
  if (alignment == kPieceBytes) return load_words<4, kPieceBytes, Memory::written>(from);
  Piece piece{};
#pragma unroll
  for (int at = 0; at < kPieceBytes; ++at) {
    if (at >= bytes) break;
    if (alignment < kWordBytes) {
      piece[at / kWordBytes] |= Word{from[at]} << at % kWordBytes * 8;
    } else if (at % kWordBytes == 0) {
      piece[at / kWordBytes] = *reinterpret_cast<const Word*>(from + at);
    }
  }
  return piece;
}

/// Takes the bytes that belong to a filtered pixel from `results`.
__device__ void keep_filtered(Run filtered, const Run* pixels_of_byte, const Piece& results,
                              Piece& piece) {
#pragma unroll
  for (int word = 0; word < 4; ++word) {
    Word kept = 0;
#pragma unroll
    for (int byte = 0; byte < kWordBytes; ++byte) {
      if ((filtered & pixels_of_byte[word * kWordBytes + byte]) != 0) kept |= 0xFFU << 8 * byte;
    }
    piece[word] = (results[word] & kept) | (piece[word] & ~kept);
  }
}

__global__ void __launch_bounds__(kThreads)
    region_blend_kernel(const __grid_constant__ KernelPass pass,
                        const __grid_constant__ RegionBlend op,
                        const __grid_constant__ std::array<Plane, kMaxPlanes> planes,
                        const Rectangles rectangles) {
  await_earlier_kernels();
  __shared__ Nearby nearby;
  __shared__ Run pixels_of_byte[kMostRunBytes];
  static_assert(kMostRunBytes <= kThreads);
  const Plane& plane = planes[blockIdx.z];
  const auto& [format, source, target, row_bytes, source_alignment, target_alignment] = plane;
  if (blockIdx.x * kBlockBytes >= row_bytes || blockIdx.y * kBlockRows >= format.height) return;

  const int first_byte = blockIdx.x * kBlockBytes + threadIdx.x % kPiecesAbreast * kPieceBytes;
  const int top = blockIdx.y * kBlockRows + threadIdx.x / kPiecesAbreast * kRowsOfThread;
  const int bytes = min(kPieceBytes, row_bytes - first_byte);
  const int rows = bytes > 0 ? format.height - top : 0;
  std::array<Piece, kRowsOfThread> pieces;
#pragma unroll
  for (int row = 0; row < kRowsOfThread; ++row) {
    if (row < rows)
      pieces[row] = load_piece(source.row(top + row) + first_byte, bytes, source_alignment);
  }

  const int run_bytes = RegionBlend::run_bytes(format);
  if (threadIdx.x < run_bytes) {
    pixels_of_byte[threadIdx.x] = RegionBlend::pixels_of_byte(threadIdx.x, format);
  }
  nearby.find(rectangles, format);

  const int x = first_byte / run_bytes * RegionBlend::kRunPixels;
#pragma unroll
  for (int row = 0; row < kRowsOfThread; ++row) {
    if (row >= rows) return;
    const auto [first, second] = op.rows_under(top + row, format);
    const Run filtered = op.to_filter(x, nearby.pixels(x, first), nearby.pixels(x, second));
    if (filtered == ~Run{0}) continue;
    if (filtered != 0) {
      keep_filtered(filtered, pixels_of_byte + first_byte % run_bytes,
                    load_piece(target.row(top + row) + first_byte, bytes, target_alignment),
                    pieces[row]);
    }
    write_strip(plane, first_byte, top + row, pieces[row]);
  }
}

}  // namespace

template <>
void launch(const RegionBlend& op, const Launch& with) {
  std::array<Plane, kMaxPlanes> planes{};
  int row_bytes = 0;
  for (std::size_t i = 0; i < with.pass.outputs.size(); ++i) {
    const auto& [format, source] = with.pass.inputs[i];
    const TargetPlane target = with.pass.outputs[i].plane;
    planes[i] = {
        format, source, target, format.row_bytes(), alignment_of(source), alignment_of(target)};
    row_bytes = std::max(row_bytes, format.row_bytes());
  }
  const Grid grid{dim3(ceil_div(row_bytes, kBlockBytes), ceil_div(op.height, kBlockRows),
                       with.pass.outputs.size()),
                  dim3(kThreads)};
  launch_kernel(region_blend_kernel, grid, with, op, planes, RegionBlend::rectangles_of(with.pass));
}

}  // namespace cufilters::cuda
