// SPDX-License-Identifier: LGPL-2.1-or-later
// The device memory that one back end keeps between frames.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>

#include "core/device.h"
#include "cuda/runtime.h"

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
      memory_ = allocate_device(context_, count * sizeof(T));
      capacity_ = count * sizeof(T);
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
  explicit Workspace(const std::shared_ptr<Context>& context) : edge_map(context), peaks(context) {}

  GrowingBuffer edge_map;
  GrowingBuffer peaks;
  std::array<int, 2> peak_turn{};  // for each parity, which of two slots the last frame filled
};

}  // namespace cufilters::cuda
