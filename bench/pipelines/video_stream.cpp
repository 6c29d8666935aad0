// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/pipelines/video_stream.h"

#include <gst/video/video.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "bench/pipelines/stream_consumer.h"

namespace cufilters::bench {
namespace {

/// At 4K these are more than a GPU's cache holds.
constexpr int kSourceFrames = 6;
constexpr std::size_t kPageBytes = 4096;
constexpr std::chrono::seconds kPatience{20};

class Mapping {
 public:
  Mapping(GstBuffer* buffer, GstMapFlags access) : buffer_(buffer) {
    if (gst_buffer_map(buffer, &map_, access) == FALSE) map_ = {};
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { gst_buffer_unmap(buffer_, &map_); }

  /// Empty after a failure, which the element has posted.
  std::span<std::uint8_t> bytes() const { return {map_.data, map_.size}; }

 private:
  GstBuffer* buffer_;
  GstMapInfo map_{};
};

void read_every_page(GstBuffer* buffer) {
  const Mapping mapping(buffer, GST_MAP_READ);
  const std::span<const volatile std::uint8_t> bytes = mapping.bytes();
  for (std::size_t index = 0; index < bytes.size(); index += kPageBytes) {
    [[maybe_unused]] const std::uint8_t byte = bytes[index];
  }
}

std::string caps_of(const Input& input, const char* media_type) {
  return media_type + (",format=" + std::string(input.info.format->name)) +
         ",width=" + std::to_string(input.info.width) +
         ",height=" + std::to_string(input.info.height) + ",framerate=0/1";
}

const char* media_type_of(Source source) {
  if (source == Source::nvmm) return kNvmmCaps;
  return source == Source::cuda_memory || source == Source::cuda_stream ? kCudaCaps : kSystemCaps;
}

FedPipeline::PrepareSink sink_for(Source source) {
  return source == Source::cuda_stream ? ask_for_cuda_stream : nullptr;
}

Ref<GstBuffer> pageable_frame(const Input& input) {
  return Ref<GstBuffer>(gst_buffer_new_memdup(input.frame.bytes.data(), input.frame.bytes.size()));
}

std::vector<Ref<GstBuffer>> frames_in(Source source, const Input& input) {
  std::vector<Ref<GstBuffer>> frames;
  if (source == Source::pinned) return frames;
  if (source == Source::pageable) {
    std::generate_n(std::back_inserter(frames), kSourceFrames,
                    [&] { return pageable_frame(input); });
    return frames;
  }

  // A filter that changes nothing still moves the frame to the kind of memory that is asked for.
  const std::string mover = "cumedian radius=0 backend=cuda ! ";
  std::string elements = mover + kCudaCaps;
  if (source == Source::mirrored) elements += " ! " + mover + kSystemCaps;
  if (source == Source::nvmm)
    elements = "nvvideoconvert output-buffers=8 ! " + caps_of(input, kNvmmCaps);
  FedPipeline uploader(
      elements, caps_of(input, kSystemCaps),
      [&](GstBuffer* frame) { frames.emplace_back(gst_buffer_ref(frame)); }, sink_for(source));
  for (int frame = 0; frame < kSourceFrames; ++frame) uploader.push(pageable_frame(input));
  return frames;
}

/// Without the padding that CUDAMemory has.
test::Bytes bytes_of(GstBuffer* buffer, const Input& input) {
  test::FrameLayout layout = input.frame.layout;
  if (const GstVideoMeta* meta = gst_buffer_get_video_meta(buffer)) {
    for (std::size_t plane = 0; plane < layout.planes.size(); ++plane) {
      layout.planes[plane] = {static_cast<std::ptrdiff_t>(meta->offset[plane]),
                              meta->stride[plane]};
    }
  }
  const Mapping mapping(buffer, GST_MAP_READ);
  if (mapping.bytes().empty()) throw std::runtime_error("the output could not be mapped");
  return test::pack(test::unpack(mapping.bytes(), input.info, layout), input.frame.layout);
}

}  // namespace

VideoStream::VideoStream(const Route& route, const Input& input)
    : input_(input),
      route_(route),
      frames_(frames_in(route.source, input)),
      pipeline_(
          route.elements, caps_of(input, media_type_of(route.source)),
          [this](GstBuffer* buffer) { receive(buffer); }, sink_for(route.source)) {}

void VideoStream::push() {
  ++pushed_;
  if (route_.source == Source::pinned) return pipeline_.push(next_pinned_frame());
  pipeline_.push(Ref<GstBuffer>(gst_buffer_ref(frames_[turn_++ % frames_.size()].get())));
}

std::vector<Clock::time_point> VideoStream::arrivals() {
  std::unique_lock lock(mutex_);
  const bool complete =
      arrived_.wait_for(lock, kPatience, [&] { return arrivals_.size() == pushed_; });
  pipeline_.check();
  if (!complete) throw std::runtime_error("a frame did not reach the sink");
  pushed_ = 0;
  return std::exchange(arrivals_, {});
}

test::Bytes VideoStream::next_output() {
  arrivals();
  holds_next_ = true;
  push();
  arrivals();
  const Ref<GstBuffer> output = std::move(held_.back());
  held_.pop_back();
  return bytes_of(output.get(), input_);
}

Ref<GstBuffer> VideoStream::next_pinned_frame() {
  GstBuffer* acquired = nullptr;
  if (gst_buffer_pool_acquire_buffer(pipeline_.offered_pool(), &acquired, nullptr) != GST_FLOW_OK) {
    throw std::runtime_error("the offered pool gave no frame");
  }
  Ref<GstBuffer> buffer(acquired);
  const Mapping mapping(acquired, GST_MAP_WRITE);
  if (mapping.bytes().size() != input_.frame.bytes.size()) {
    throw std::runtime_error("the offered pool's frame is not the picture's size");
  }
  if (drawn_.insert(mapping.bytes().data()).second) {
    std::ranges::copy(input_.frame.bytes, mapping.bytes().begin());
  }
  return buffer;
}

void VideoStream::receive(GstBuffer* buffer) {
  if (route_.sink != Sink::ignores) read_every_page(buffer);
  const std::scoped_lock lock(mutex_);
  arrivals_.push_back(Clock::now());
  if (std::exchange(holds_next_, false) || route_.sink == Sink::holds) {
    held_.emplace_back(gst_buffer_ref(buffer));
  }
  arrived_.notify_one();
}

}  // namespace cufilters::bench
