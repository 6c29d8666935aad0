// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "bench/inputs.h"
#include "bench/pipelines/fed_pipeline.h"

namespace cufilters::bench {

using Clock = std::chrono::steady_clock;

constexpr const char* kSystemCaps = "video/x-raw";
constexpr const char* kCudaCaps = "video/x-raw(memory:CUDAMemory)";
constexpr const char* kNvmmCaps = "video/x-raw(memory:NVMM)";

/// Where a stream's frames lie when they are pushed.
enum class Source {
  pinned,    // in the offered pool, and mapped for writing each time
  pageable,  // in ordinary memory
  mirrored,  // on the device, as one of the plugin's elements leaves them
  cuda_memory,
  cuda_stream,  // CUDAMemory that names a stream, which the sink asks for too
  nvmm,
};

enum class Sink {
  reads,    // maps each frame on the host, and reads a byte from every page
  ignores,  // leaves it where it is
  holds,    // reads it, and never gives it back
};

struct Route {
  Source source;
  std::string elements;
  Sink sink;
};

/// One picture, sent along a route again and again. It is drawn once in each buffer, so that
/// neither the source's nor the sink's own work hides the pipeline's.
class VideoStream {
 public:
  /// The input's layout must be GStreamer's default one, and the input must outlive the stream.
  VideoStream(const Route& route, const Input& input);

  void push();
  /// Waits for the frames pushed since the last call, and returns when the sink was done with each.
  std::vector<Clock::time_point> arrivals();
  /// Pushes a frame, and returns what reaches the sink.
  test::Bytes next_output();

 private:
  Ref<GstBuffer> next_pinned_frame();
  void receive(GstBuffer* buffer);

  const Input& input_;
  Route route_;
  std::vector<Ref<GstBuffer>> frames_;  // take turns, unless the source is pinned
  std::set<const std::uint8_t*> drawn_;
  std::size_t turn_ = 0;
  std::size_t pushed_ = 0;

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::vector<Clock::time_point> arrivals_;
  bool holds_next_ = false;
  std::vector<Ref<GstBuffer>> held_;
  FedPipeline pipeline_;
};

}  // namespace cufilters::bench
