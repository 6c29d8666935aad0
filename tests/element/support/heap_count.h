// SPDX-License-Identifier: LGPL-2.1-or-later
// Counts the uses of operator new in the whole process, the plugin included, and makes them fail.
#pragma once

namespace cufilters::test {

long heap_allocations();

/// Those of many frames, after enough to fill the pools.
template <typename Frame>
long steady_heap_allocations(Frame frame) {
  for (int count = 0; count < 20; ++count) frame();
  const long warm = heap_allocations();
  for (int count = 0; count < 50; ++count) frame();
  return heap_allocations() - warm;
}

/// While it lives, this thread's allocations do not count.
class Uncounted {
 public:
  Uncounted();
  Uncounted(const Uncounted&) = delete;
  Uncounted& operator=(const Uncounted&) = delete;
  ~Uncounted();
};

/// While it lives, one of this thread's counted uses of operator new fails.
class HeapFailure {
 public:
  explicit HeapFailure(int after_allocations);
  HeapFailure(const HeapFailure&) = delete;
  HeapFailure& operator=(const HeapFailure&) = delete;
  ~HeapFailure();

  static bool is_pending();
};

}  // namespace cufilters::test
