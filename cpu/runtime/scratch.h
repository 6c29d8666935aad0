// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <hwy/aligned_allocator.h>

namespace cufilters::cpu {

/// Working memory that only grows: a run of requests that was served once is served again with
/// the same memory.
class Scratch {
 public:
  /// Memory that is aligned for any vector, and lasts until release_all(). It holds zeros or what
  /// an earlier request left, so a vector may read past what has been written.
  template <typename T>
  T* take_stale(std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    return static_cast<T*>(take_bytes(count * sizeof(T)));
  }

  /// The same, full of zeros.
  template <typename T>
  T* take(std::size_t count) {
    T* values = take_stale<T>(count);
    std::fill_n(reinterpret_cast<std::uint8_t*>(values), count * sizeof(T), 0);
    return values;
  }

  void release_all() { taken_ = 0; }

 private:
  struct Buffer {
    hwy::AlignedFreeUniquePtr<std::uint8_t[]> bytes;
    std::size_t size = 0;
  };

  void* take_bytes(std::size_t size);

  std::vector<Buffer> buffers_;
  std::size_t taken_ = 0;
};

}  // namespace cufilters::cpu
