// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/heap_count.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace cufilters::test {
namespace {

std::atomic<long> allocations = 0;
thread_local int uncounted_scopes = 0;

void* allocate(std::size_t bytes) noexcept {
  if (uncounted_scopes == 0) ++allocations;
  return std::malloc(std::max<std::size_t>(bytes, 1));
}

}  // namespace

long heap_allocations() {
  return allocations;
}

Uncounted::Uncounted() {
  ++uncounted_scopes;
}

Uncounted::~Uncounted() {
  --uncounted_scopes;
}

}  // namespace cufilters::test

void* operator new(std::size_t bytes) {
  if (void* memory = cufilters::test::allocate(bytes)) return memory;
  throw std::bad_alloc();
}

// A sanitizer has its own version of each form, so none may be left to call another.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return cufilters::test::allocate(bytes);
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}
