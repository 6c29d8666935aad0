// SPDX-License-Identifier: LGPL-2.1-or-later
// A thread has 16 bytes of words. A block's samples pass through shared memory, so that the planes
// too are read and written 16 bytes at a time.
#include "core/ops/repack.h"
#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kThreads = 128;
constexpr int kWords = 4;        // of a thread
constexpr int kSamples = 8;      // in 16 bytes
constexpr int kMostSamples = 6;  // of one plane, for a thread

using Stage = std::uint16_t[kMaxPlanes][kThreads * kMostSamples];

template <int Row>
constexpr Packing kPacking = kPackings[Row];

template <typename Operand>
using Planes = std::array<Operand, kMaxPlanes>;

/// Calls visit(plane, word, shift, sample) for each of the thread's samples in the stage.
template <int Row, typename Visit>
__device__ void for_each_sample(Stage& stage, const Visit& visit) {
  constexpr int kGroups = kWords / kPacking<Row>.words;
  for_each_constant<kPacking<Row>.plane_count>([&](auto index) {
    constexpr Packing::Plane kPlane = kPacking<Row>.planes[decltype(index)::value];
    for_each_constant<kGroups * kPlane.samples>([&](auto sample) {
      constexpr int kInGroup = sample % kPlane.samples;
      constexpr int kWord =
          sample / kPlane.samples * kPacking<Row>.words + kPlane.word_of(kInGroup);
      visit(kPlane, kWord, kPlane.shift_of(kInGroup),
            stage[index][threadIdx.x * kGroups * kPlane.samples + sample]);
    });
  });
}

/// Calls visit(index, x, chunk) for each 16 bytes of the stage that the thread is to move.
template <int Row, typename Visit>
__device__ void for_each_chunk(Stage& stage, const Visit& visit) {
  for_each_constant<kPacking<Row>.plane_count>([&](auto index) {
    constexpr int kOfBlock = kThreads * kWords / kPacking<Row>.words *
                             kPacking<Row>.planes[decltype(index)::value].samples;
    const int first = threadIdx.x * kSamples;
    if (first >= kOfBlock) return;
    visit(index, blockIdx.x * kOfBlock + first, reinterpret_cast<uint4&>(stage[index][first]));
  });
}

template <int Row>
__global__ void __launch_bounds__(kThreads)
    unpack_kernel(const __grid_constant__ KernelPass pass,
                  const __grid_constant__ Planes<Output> planes) {
  await_earlier_kernels();
  __shared__ alignas(16) Stage stage;
  const int first = (blockIdx.x * kThreads + threadIdx.x) * kWords;
  const Word* from = reinterpret_cast<const Word*>(pass.source.row(blockIdx.y)) + first;
  alignas(16) Word words[kWords];
  if (pass.source_alignment == 16 && first + kWords <= pass.format.width) {
    reinterpret_cast<uint4&>(words) = __ldg(reinterpret_cast<const uint4*>(from));
  } else {
#pragma unroll
    for (int i = 0; i < kWords; ++i) words[i] = first + i < pass.format.width ? from[i] : 0;
  }
  for_each_sample<Row>(stage,
                       [&](Packing::Plane plane, int word, int shift, std::uint16_t& sample) {
                         sample = (words[word] >> shift & plane.mask()) * plane.step();
                       });
  __syncthreads();
  for_each_chunk<Row>(stage, [&](int index, int x, const uint4& chunk) {
    if (x >= planes[index].format.width) return;
    *reinterpret_cast<uint4*>(planes[index].plane.row(blockIdx.y) + 2 * x) = chunk;
  });
}

/// Of a word of two samples, the first `count`.
__device__ Word leading_samples(Word pair, int count) {
  return count >= 2 ? pair : count == 1 ? pair & 0xFFFF : 0;
}

template <int Row>
__global__ void __launch_bounds__(kThreads)
    pack_kernel(const __grid_constant__ KernelPass pass,
                const __grid_constant__ Planes<Input> planes) {
  await_earlier_kernels();
  __shared__ alignas(16) Stage stage;
  uint4 chunks[kMaxPlanes] = {};
  for_each_chunk<Row>(stage, [&](int index, int x, const uint4&) {
    if (x >= planes[index].format.width) return;
    chunks[index] =
        __ldg(reinterpret_cast<const uint4*>(planes[index].plane.row(blockIdx.y) + 2 * x));
  });
  for_each_chunk<Row>(stage, [&](int index, int x, uint4& staged) {
    const int count = planes[index].format.width - x;
    const uint4 chunk = chunks[index];
    staged = count >= kSamples
                 ? chunk
                 : uint4{leading_samples(chunk.x, count), leading_samples(chunk.y, count - 2),
                         leading_samples(chunk.z, count - 4), leading_samples(chunk.w, count - 6)};
  });
  __syncthreads();
  alignas(16) Word words[kWords] = {};
  for_each_sample<Row>(stage, [&](Packing::Plane plane, int word, int shift, Word sample) {
    if (plane.step() > 1) sample = (sample * plane.mask() + 512) >> kPackedDepth;
    words[word] |= (sample & plane.mask()) << shift;
  });
  const int first = (blockIdx.x * kThreads + threadIdx.x) * kWords;
  Word* to = reinterpret_cast<Word*>(pass.target.row(blockIdx.y)) + first;
  if (pass.target_alignment == 16 && first + kWords <= pass.format.width) {
    *reinterpret_cast<uint4*>(to) = reinterpret_cast<const uint4&>(words);
    return;
  }
#pragma unroll
  for (int i = 0; i < kWords; ++i) {
    if (first + i < pass.format.width) to[i] = words[i];
  }
}

template <typename Operand>
void launch_over_words(void (*kernel)(KernelPass, Planes<Operand>),
                       std::span<const Operand> operands, const Launch& with) {
  Planes<Operand> planes{};
  std::ranges::copy(operands, planes.begin());
  const PlaneFormat& words = with.pass.format;
  launch_kernel(kernel, {dim3(ceil_div(words.width, kThreads * kWords), words.height), kThreads},
                with, planes);
}

}  // namespace

template <>
void launch(const Unpack& op, const Launch& with) {
  with_packing(op.packing, [&](auto row) {
    launch_over_words(unpack_kernel<decltype(row)::value>, with.pass.outputs, with);
  });
}

template <>
void launch(const Pack& op, const Launch& with) {
  with_packing(op.packing, [&](auto row) {
    launch_over_words(pack_kernel<decltype(row)::value>, with.pass.inputs, with);
  });
}

}  // namespace cufilters::cuda
