// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/heap_count.h"

#include <link.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <span>
#include <string_view>

namespace cufilters::test {
namespace {

std::atomic<long> allocations = 0;
std::atomic<std::uintptr_t> plugin_code = 0;
std::atomic<std::size_t> plugin_code_size = 0;
thread_local int uncounted_scopes = 0;
thread_local int allocations_to_failure = -1;

void* allocate(std::size_t bytes) noexcept {
  if (uncounted_scopes == 0) {
    ++allocations;
    if (allocations_to_failure >= 0 && allocations_to_failure-- == 0) return nullptr;
  }
  return std::malloc(std::max<std::size_t>(bytes, 1));
}

int note_plugin_code(dl_phdr_info* library, std::size_t /*size*/, void* /*data*/) {
  if (!std::string_view(library->dlpi_name).ends_with("libgstcufilters.so")) return 0;
  for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) continue;
    plugin_code = library->dlpi_addr + segment.p_vaddr;
    plugin_code_size = segment.p_memsz;
  }
  return 1;
}

}  // namespace

long heap_allocations() {
  dl_iterate_phdr(note_plugin_code, nullptr);
  return allocations;
}

Uncounted::Uncounted() {
  ++uncounted_scopes;
}

Uncounted::~Uncounted() {
  --uncounted_scopes;
}

HeapFailure::HeapFailure(int after_allocations) {
  allocations_to_failure = after_allocations;
}

HeapFailure::~HeapFailure() {
  allocations_to_failure = -1;
}

bool HeapFailure::is_pending() {
  return allocations_to_failure >= 0;
}

}  // namespace cufilters::test

// The plugin has an operator new of its own, unless it is built with a sanitizer.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
// NOLINTBEGIN: the names are glibc's.
extern "C" void* __libc_malloc(std::size_t bytes);

extern "C" void* malloc(std::size_t bytes) noexcept {
  using namespace cufilters::test;
  const auto caller = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
  if (caller - plugin_code < plugin_code_size) ++allocations;
  return __libc_malloc(bytes);
}
// NOLINTEND
#endif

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
