// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "cuda/runtime/handles.h"

namespace cufilters::cuda {

/// Queues small copies to the device. CUDA may read a copy's source as late as when the stream gets
/// there, so each has a source of its own until then.
class Uploader {
 public:
  Uploader(std::shared_ptr<Context> context, cudaStream_t stream);
  Uploader(const Uploader&) = delete;
  Uploader& operator=(const Uploader&) = delete;
  /// Waits for the copies.
  ~Uploader();

  /// `on` is the uploader's stream, or a branch of it. `bytes` are free again on return.
  void upload(void* on_device, std::span<const std::byte> bytes, cudaStream_t on,
              const char* action);

 private:
  /// More than the frames that an element has in flight need. Past it, an upload waits.
  static constexpr std::size_t kMostSources = 64;

  struct Source {
    std::vector<std::byte> bytes;
    EventHandle copied;
  };

  Source& free_source();

  std::shared_ptr<Context> context_;
  cudaStream_t stream_;
  std::vector<Source> sources_;  // the least recently used first
};

}  // namespace cufilters::cuda
