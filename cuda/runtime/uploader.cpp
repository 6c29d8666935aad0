// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/uploader.h"

#include <algorithm>
#include <utility>

namespace cufilters::cuda {

Uploader::Uploader(std::shared_ptr<Context> context, cudaStream_t stream)
    : context_(std::move(context)), stream_(stream) {}

Uploader::~Uploader() {
  if (sources_.empty()) return;
  release(*context_, "finish its work", [&] { return cudaStreamSynchronize(stream_); });
}

void Uploader::upload(void* on_device, std::span<const std::byte> bytes, cudaStream_t on,
                      const char* action) {
  Source& source = free_source();
  source.bytes.assign(bytes.begin(), bytes.end());
  // A branch that has once carried a copy stays slower: on an H100, by 1 to 6 µs a frame.
  call(*context_, action, [&] {
    const cudaError_t queued = cudaMemcpyAsync(on_device, source.bytes.data(), bytes.size(),
                                               cudaMemcpyHostToDevice, stream_);
    return queued == cudaSuccess ? cudaEventRecord(source.copied.get(), stream_) : queued;
  });
  if (on == stream_) return;
  call(*context_, action, [&] { return cudaStreamWaitEvent(on, source.copied.get()); });
}

Uploader::Source& Uploader::free_source() {
  if (sources_.size() == kMostSources) wait_for(*context_, sources_.front().copied);
  if (!sources_.empty() && is_reached(*context_, sources_.front().copied)) {
    std::rotate(sources_.begin(), sources_.begin() + 1, sources_.end());
  } else {
    sources_.push_back({{}, create_event(context_)});
  }
  return sources_.back();
}

}  // namespace cufilters::cuda
