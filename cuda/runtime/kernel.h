// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cuda_runtime_api.h>

#include <bit>
#include <cstdint>
#include <vector>

#include "core/ops/pass.h"
#include "core/plan/memory.h"
#include "cuda/runtime/uploader.h"

namespace cufilters::cuda {

/// What a block gets without asking.
constexpr int kUsualSharedBytes = 48 << 10;
/// All that compute capability 7.5 has for a block, static and dynamic together.
constexpr int kMostSharedBytes = 64 << 10;

/// What an op's kernels read besides their arguments.
using Coefficients = std::vector<std::uint32_t>;

struct StepMemory {
  GrowingBuffer buffer;
  const void* coefficients = nullptr;  // null until they are uploaded
};

/// What the passes on one stream use in turn.
struct Workspace {
  GrowingBuffer between_kernels;
  GrowingBuffer margins;  // of ExtendedRows
  /// Then a kernel may be set up while the one before it in the picture still runs.
  bool is_hopper_or_later = false;
  bool has_launched = false;
};

struct Launch {
  const Pass& pass;
  cudaStream_t stream;
  Allocator& allocator;
  Workspace& workspace;
  StepMemory& step;
  Uploader& uploader;

  /// What make() returns, in device memory. It is called once for each step of a plan.
  template <typename T, typename Make>
  const T* coefficients(Make make) const {
    if (step.coefficients == nullptr) {
      const Coefficients words = make();
      // Rounding up spares a rising sigma an allocation at each step.
      void* memory = step.buffer.reserve<std::uint32_t>(allocator, std::bit_ceil(words.size()));
      if (!words.empty())
        uploader.upload(memory, std::as_bytes(std::span(words)), stream, "upload coefficients");
      step.coefficients = memory;
    }
    return static_cast<const T*>(step.coefficients);
  }
};

/// Queues the op's kernels, with the context current. The op's file in cuda/ops specialises this,
/// or the plugin does not link.
template <typename Op>
void launch(const Op& op, const Launch& with);

}  // namespace cufilters::cuda
