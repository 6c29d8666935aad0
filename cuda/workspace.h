// SPDX-License-Identifier: LGPL-2.1-or-later
// The device memory that one back end keeps between frames.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>

#include "core/plan/device.h"
#include "cuda/runtime/context.h"

namespace cufilters::cuda {

/// Allocates only when asked for more than ever before.
class GrowingBuffer {
 public:
  explicit GrowingBuffer(std::shared_ptr<Context> context) : context_(std::move(context)) {}

  /// Growing waits for the device, and starts again from zeros.
  template <typename T>
  T* reserve(std::size_t count) {
    if (count * sizeof(T) > capacity_) {
      capacity_ = 0;
      memory_.reset();
      // Some room to spare saves a rising radius or sigma an allocation at each step.
      const std::size_t bytes = count * sizeof(T) + count * sizeof(T) / 8;
      memory_ = allocate_device(context_, bytes);
      capacity_ = bytes;
    }
    return reinterpret_cast<T*>(memory_.get());
  }

  const void* data() const { return memory_.get(); }

 private:
  std::shared_ptr<Context> context_;
  Allocation memory_;
  std::size_t capacity_ = 0;
};

struct Workspace {
  explicit Workspace(const std::shared_ptr<Context>& context)
      : between_kernels(context), margins(context), edge_map(context), peaks(context) {}

  GrowingBuffer between_kernels;  // of one pass
  GrowingBuffer margins;          // of ExtendedRows
  GrowingBuffer edge_map;
  GrowingBuffer peaks;
  std::array<int, 2> peak_turn{};  // for each parity, which of two slots the last frame filled
};

}  // namespace cufilters::cuda
