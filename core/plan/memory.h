// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace cufilters {

using Allocation = std::unique_ptr<std::uint8_t, std::function<void(std::uint8_t*)>>;

class Allocator {
 public:
  virtual ~Allocator() = default;

  /// Zeros, aligned to 128 bytes or more. To free device memory waits for the device.
  virtual Allocation allocate(std::size_t bytes) = 0;
};

/// Allocates only when asked for more than ever before, and then loses its contents.
class GrowingBuffer {
 public:
  template <typename T = std::uint8_t>
  T* reserve(Allocator& allocator, std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    if (bytes > capacity_) {
      capacity_ = 0;
      memory_.reset();
      // Some room to spare saves a rising radius or sigma an allocation at each step.
      memory_ = allocator.allocate(bytes + bytes / 8);
      capacity_ = bytes + bytes / 8;
    }
    return reinterpret_cast<T*>(memory_.get());
  }

 private:
  Allocation memory_;
  std::size_t capacity_ = 0;
};

}  // namespace cufilters
