// SPDX-License-Identifier: LGPL-2.1-or-later
// From a pass's run-time format to a kernel's compile-time layout, and the checked launch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include "core/frame/integers.h"
#include "core/ops/pass.h"
#include "cuda/runtime/context.h"
#include "cuda/runtime/kernel.h"

namespace cufilters::cuda {

using Word = std::uint32_t;
constexpr int kWordBytes = sizeof(Word);
constexpr int kWarpSize = 32;
constexpr unsigned kWholeWarp = 0xFFFFFFFF;

/// The indices that show just outside each end of a row or column.
struct Beyond {
  Beyond(int size, Border border)
      : before(source_index(-1, size, border)), after(source_index(size, size, border)) {}

  int before;
  int after;
};

/// Of every row, in bytes, up to 16.
template <typename Byte>
int alignment_of(PlaneView<Byte> plane) {
  const std::uintptr_t bits = reinterpret_cast<std::uintptr_t>(plane.data) | plane.stride | 16;
  return static_cast<int>(bits & ~(bits - 1));
}

/// A pass, with what every thread would otherwise work out for itself.
struct KernelPass : Pass {
  explicit KernelPass(const Pass& pass)
      : Pass(pass),
        source_alignment(alignment_of(pass.source)),
        target_alignment(alignment_of(pass.target)),
        row_bytes(pass.format.row_bytes()),
        filtered(pass.filtered_bits()),
        value_bits(pass.format.depth > 16 ? ~0U : pass.format.max_value() * 0x10001U),
        columns_beyond(pass.format.width, pass.border),
        rows_beyond(pass.format.height, pass.border) {}

  int source_alignment;
  int target_alignment;
  int row_bytes;
  Word filtered;
  Word value_bits;  // of a word of two 16-bit samples
  Beyond columns_beyond;
  Beyond rows_beyond;
};

template <typename SampleType, int Channels>
struct Layout {
  using Sample = SampleType;
  static constexpr int kChannels = Channels;
  static constexpr int kSampleBytes = sizeof(Sample);
  static constexpr int kPixelBytes = Channels * kSampleBytes;
};

template <typename Visitor>
void with_layout(const PlaneFormat& format, Visitor visit) {
  const bool bytes = format.sample_bytes() == 1;
  if (bytes && format.channels == 1) return visit(Layout<std::uint8_t, 1>{});
  if (bytes && format.channels == 2) return visit(Layout<std::uint8_t, 2>{});
  if (bytes && format.channels == 3) return visit(Layout<std::uint8_t, 3>{});
  if (bytes && format.channels == 4) return visit(Layout<std::uint8_t, 4>{});
  if (format.channels == 1) return visit(Layout<std::uint16_t, 1>{});
  if (format.channels == 2) return visit(Layout<std::uint16_t, 2>{});
  throw std::logic_error("no CUDA kernel takes this pixel layout");
}

/// As with_layout, for ops on luma or RGB: they never see a plane of chroma pairs.
template <typename Visitor>
void with_luma_layout(const PlaneFormat& format, Visitor visit) {
  with_layout(format, [&]<typename L>(L layout) {
    if constexpr (L::kChannels == 2) {
      throw std::logic_error("a plane of chroma pairs has no luma");
    } else {
      visit(layout);
    }
  });
}

struct Grid {
  dim3 blocks;
  dim3 threads;
  std::size_t shared_bytes = 0;
};

/// Lets a kernel have that much, and no more even where there is more. So a launch that the oldest
/// GPU would refuse fails on every one.
inline void allow_most_shared_memory(const void* kernel) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "describe a kernel");
  const int dynamic_bytes = kMostSharedBytes - static_cast<int>(attributes.sharedSizeBytes);
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, dynamic_bytes),
        "reserve shared memory");
}

/// Every kernel begins with this. From Hopper on it may start before the last one's results are
/// visible, which saves 1 to 2 µs a launch. It waits for that one's end, since sooner is slower.
__device__ inline void await_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/// Every kernel takes the pass as its first argument.
template <typename... Parameters, typename... Arguments>
void launch_kernel(void (*kernel)(KernelPass, Parameters...), const Grid& grid, const Launch& with,
                   const Arguments&... arguments) {
  if (grid.shared_bytes > kUsualSharedBytes) {
    allow_most_shared_memory(reinterpret_cast<const void*>(kernel));
  }
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const bool overlaps =
      std::exchange(with.workspace.has_launched, true) && with.workspace.is_hopper_or_later;
  const cudaLaunchConfig_t config{grid.blocks, grid.threads, grid.shared_bytes,
                                  with.stream, &overlap,     overlaps ? 1U : 0U};
  check(cudaLaunchKernelEx(&config, kernel, KernelPass(with.pass), arguments...),
        "launch a kernel");
}

}  // namespace cufilters::cuda
