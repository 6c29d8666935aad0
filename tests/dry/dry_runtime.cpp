// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/dry/dry_runtime.h"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <map>
#include <new>
#include <vector>

#include "tests/support/runtime_context.h"

namespace cufilters::test {
namespace {

// As cudaMalloc's. A kernel may be chosen by the alignment of its planes.
constexpr std::align_val_t kAlignment{256};
constexpr std::size_t kSharedBytesUnasked = 48 << 10;
constexpr std::size_t kSharedBytesOfTuring = 64 << 10;

struct QueuedCopy {
  const char* source;
  std::vector<char> meant;
};

std::vector<QueuedCopy> queued_copies;
std::size_t copies_done = 0;
std::map<const void*, std::size_t> dynamic_bytes_allowed;

/// An event is the number of copies that precede it.
std::size_t& copies_before(cudaEvent_t event) {
  return *reinterpret_cast<std::size_t*>(event);
}

void run_copies_up_to(std::size_t end) {
  for (; copies_done < end; ++copies_done) {
    const QueuedCopy& copy = queued_copies[copies_done];
    if (!std::equal(copy.meant.begin(), copy.meant.end(), copy.source)) {
      ++dry_runtime().spoilt_copies;
    }
  }
}

}  // namespace

std::shared_ptr<cuda::Context> dry_context() {
  return std::make_shared<PlainContext>();
}

DryRuntime& dry_runtime() {
  static DryRuntime runtime;
  return runtime;
}

// The linker sends the runtime's calls to these; meson.build says which goes where.
extern "C" {

cudaError_t dry_launch(const cudaLaunchConfig_t* config, const void* kernel, void**) {
  DryRuntime& runtime = dry_runtime();
  ++runtime.launches;
  runtime.most_shared_bytes = std::max(runtime.most_shared_bytes, config->dynamicSmemBytes);
  const std::size_t allowed = std::max(kSharedBytesUnasked, dynamic_bytes_allowed[kernel]);
  return config->dynamicSmemBytes <= allowed ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t dry_get_attributes(cudaFuncAttributes* attributes, const void*) {
  attributes->sharedSizeBytes = dry_runtime().static_shared_bytes;
  return cudaSuccess;
}

cudaError_t dry_set_attribute(const void* kernel, cudaFuncAttribute, int bytes) {
  if (bytes + dry_runtime().static_shared_bytes > kSharedBytesOfTuring)
    return cudaErrorInvalidValue;
  dynamic_bytes_allowed[kernel] = bytes;
  return cudaSuccess;
}

cudaError_t dry_malloc(void** memory, std::size_t bytes) {
  if (dry_runtime().is_out_of_memory) return cudaErrorMemoryAllocation;
  *memory = operator new(bytes, kAlignment);
  return cudaSuccess;
}

cudaError_t dry_free(void* memory) {
  operator delete(memory, kAlignment);
  return cudaSuccess;
}

cudaError_t dry_copy(void*, const char* source, std::size_t bytes, cudaMemcpyKind, cudaStream_t) {
  ++dry_runtime().copies;
  queued_copies.push_back({source, {source, source + bytes}});
  return cudaSuccess;
}

cudaError_t dry_create_event(cudaEvent_t* event, unsigned) {
  *event = reinterpret_cast<cudaEvent_t>(new std::size_t(0));
  return cudaSuccess;
}

cudaError_t dry_destroy_event(cudaEvent_t event) {
  delete &copies_before(event);
  return cudaSuccess;
}

cudaError_t dry_record(cudaEvent_t event, cudaStream_t) {
  copies_before(event) = queued_copies.size();
  return cudaSuccess;
}

cudaError_t dry_query(cudaEvent_t event) {
  return copies_before(event) <= copies_done ? cudaSuccess : cudaErrorNotReady;
}

cudaError_t dry_wait_for_event(cudaEvent_t event) {
  run_copies_up_to(copies_before(event));
  return cudaSuccess;
}

cudaError_t dry_wait_for_stream(cudaStream_t stream) {
  if (stream != cudaStreamPerThread) run_copies_up_to(queued_copies.size());
  return cudaSuccess;
}

/// Linux's calling conventions let it ignore any arguments.
cudaError_t dry_success() {
  return cudaSuccess;
}

}  // extern "C"

}  // namespace cufilters::test
