// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/copy_kernel.h"
#include "cuda/runtime/context.h"

namespace cufilters::bench {
namespace {

constexpr unsigned kThreads = 256;
static_assert(sizeof(uint4) == kCopyVectorBytes);

template <int Vectors>
__global__ void __launch_bounds__(kThreads)
    copy_kernel(const uint4* __restrict__ source, uint4* __restrict__ target, unsigned count) {
  const unsigned first = blockIdx.x * kThreads * Vectors + threadIdx.x;
  // All loads come before any store, so that they are in flight together.
  uint4 vectors[Vectors];
#pragma unroll
  for (int i = 0; i < Vectors; ++i) vectors[i] = source[min(first + i * kThreads, count - 1)];
#pragma unroll
  for (int i = 0; i < Vectors; ++i) {
    if (first + i * kThreads < count) target[first + i * kThreads] = vectors[i];
  }
}

template <int Vectors>
void copy(const std::uint8_t* source, std::uint8_t* target, std::size_t bytes,
          cudaStream_t stream) {
  const auto count = static_cast<unsigned>((bytes - 1) / kCopyVectorBytes + 1);
  copy_kernel<Vectors><<<(count - 1) / (kThreads * Vectors) + 1, kThreads, 0, stream>>>(
      reinterpret_cast<const uint4*>(source), reinterpret_cast<uint4*>(target), count);
  cuda::check(cudaGetLastError(), "launch the copy");
}

}  // namespace

std::array<CopyKernel, 4> copy_kernels() {
  return {copy<1>, copy<2>, copy<4>, copy<8>};
}

}  // namespace cufilters::bench
