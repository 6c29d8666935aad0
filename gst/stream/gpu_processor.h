// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "gst/frame_runner.h"
#include "gst/gpu/device_link.h"
#include "gst/gpu/fenced_stream.h"
#include "gst/gpu/gpu.h"
#include "gst/gpu/stopwatch.h"
#include "gst/gpu/texture_staging.h"
#include "gst/memory/system/staging.h"
#include "gst/stream/processor.h"

namespace cufilters::gst {

/// Finds the shortest way for each buffer to the device and back, whatever its caps say.
class GpuProcessor final : public Processor {
 public:
  /// `threads` copy the frames that lie in pageable memory.
  GpuProcessor(GstElement* element, std::unique_ptr<Gpu> gpu, int threads);
  GpuProcessor(const GpuProcessor&) = delete;
  GpuProcessor& operator=(const GpuProcessor&) = delete;
  ~GpuProcessor() override;

  Backend& backend() override { return runner_.filter(); }
  void process(const VideoBuffer& input, const VideoBuffer& output) override;
  void release_input() override;
  void finish() override { compute_.stream().finish(); }
  Ref<GstBufferPool> make_pool(const GstCaps* caps, GstPadDirection side) override;

  bool on_gpu() const override { return true; }
  bool answer_context_query(GstQuery* query) override { return gpu_->answer_context_query(query); }
  const std::shared_ptr<Stats>& stats() const override { return link_->stats; }
  void collect_times() override;

 private:
  /// Where nothing downstream waits for frames, the host would queue hundreds, and a seek or a
  /// stop would wait for them all. This many keep the device busy.
  static constexpr std::size_t kFramesInFlight = 8;

  /// Where the device finds a frame: in a mirror, in CUDAMemory or in textures.
  struct Place {
    Layout layout;
    MirroredBuffer* mirror = nullptr;
    std::size_t mirror_offset = 0;
    std::optional<CudaMapping> cuda{};
    const VideoBuffer* in_textures = nullptr;
    /// Why the device cannot use the frame's own memory, so that `mirror` is a stand-in.
    const char* why_staged = nullptr;

    bool staged() const { return why_staged != nullptr; }
    /// The way that the frame takes, or why it is staged.
    std::string_view route() const;
  };

  void queue_frame(const VideoBuffer& input, const VideoBuffer& output);
  Place own_place(const VideoBuffer& frame, GstMapFlags access) const;
  Place place_of_input(const VideoBuffer& input);
  Place place_of_output(const VideoBuffer& output);
  SourceFrame begin_read(const Place& place);
  TargetFrame begin_overwrite(const Place& place);
  void log_route(const Place& from, const Place& to);

  GstElement* element_;
  std::unique_ptr<Gpu> gpu_;
  std::shared_ptr<DeviceLink> link_;
  FencedStream compute_;
  FrameRunner runner_;
  Staging staging_;
  TextureStaging textures_;
  Stopwatch stopwatch_;
  std::array<Fence, kFramesInFlight> in_flight_;  // oldest first
  Ref<GstBuffer> cuda_input_;                     // that the latest frame's kernels read
  std::string_view logged_from_;
  std::string_view logged_to_;
};

}  // namespace cufilters::gst
