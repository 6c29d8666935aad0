// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/gpu_timer.h"

#include <algorithm>
#include <chrono>

#include "bench/copy_kernel.h"
#include "bench/statistics.h"
#include "core/frame/integers.h"
#include "cuda/runtime/context.h"

namespace cufilters::bench {
namespace {

using cuda::check;

constexpr int kLargestBatch = 64;
constexpr std::chrono::milliseconds kLongestBatch{4};
/// Slower work is timed once.
constexpr std::chrono::milliseconds kSlowFrame{20};

/// Enough that the inputs alone are twice what the cache holds, but for frames of a few pixels.
int buffers_for(std::size_t frame_bytes) {
  int cache_bytes = 0;
  check(cudaDeviceGetAttribute(&cache_bytes, cudaDevAttrL2CacheSize, 0), "describe the GPU");
  return std::clamp(static_cast<int>(2.0 * cache_bytes / frame_bytes) + 1, 16, 4096);
}

}  // namespace

GpuTimer::GpuTimer(Device& device, std::span<const Input> frames) {
  const std::size_t frame_bytes = frames.front().frame.bytes.size();
  const std::size_t count = round_up(buffers_for(frame_bytes), static_cast<int>(frames.size()));
  for (std::size_t buffer = 0; buffer < count; ++buffer) {
    sources_.push_back(device.allocate(frame_bytes + kCopyVectorBytes));
    targets_.push_back(device.allocate(2 * frame_bytes + kCopyVectorBytes));
    const std::uint8_t* original = buffer < frames.size() ? frames[buffer].frame.bytes.data()
                                                          : sources_[buffer % frames.size()].get();
    check(
        cudaMemcpyAsync(sources_.back().get(), original, frame_bytes, cudaMemcpyDefault, stream()),
        "upload a frame");
  }
  check(cudaStreamSynchronize(stream()), "upload a frame");
}

test::Bytes GpuTimer::result_of(const GpuWork& work, std::size_t bytes) {
  std::uint8_t* target = targets_.front().get();
  check(cudaMemsetAsync(target, test::kPaddingMark, bytes, stream()), "mark the target");
  work(sources_.front().get(), target);
  test::Bytes result(bytes);
  check(cudaMemcpyAsync(result.data(), target, bytes, cudaMemcpyDeviceToHost, stream()),
        "download a frame");
  check(cudaStreamSynchronize(stream()), "finish its work");
  return result;
}

Microseconds GpuTimer::time(const GpuWork& work) {
  time_batch(work, 1);  // loads the kernels
  const Microseconds one_frame = time_batch(work, 1);
  if (one_frame > kSlowFrame) return one_frame;

  const auto frames =
      static_cast<int>(std::clamp<double>(kLongestBatch / one_frame, 1, kLargestBatch));
  std::vector<Microseconds> times(kTimings);
  for (Microseconds& time : times) time = time_batch(work, frames);
  return median(times);
}

Microseconds GpuTimer::time_batch(const GpuWork& work, int frames) {
  check(cudaEventRecord(start_.get(), stream()), "record an event");
  for (int frame = 0; frame < frames; ++frame) {
    work(sources_[next_buffer_].get(), targets_[next_buffer_].get());
    next_buffer_ = (next_buffer_ + 1) % sources_.size();
  }
  check(cudaEventRecord(stop_.get(), stream()), "record an event");
  check(cudaEventSynchronize(stop_.get()), "finish its work");
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()), "read a timer");
  return std::chrono::duration<double, std::milli>(milliseconds) / frames;
}

}  // namespace cufilters::bench
