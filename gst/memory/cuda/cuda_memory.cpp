// SPDX-License-Identifier: LGPL-2.1-or-later
// GStreamer's CUDAMemory.
#include <stdexcept>
#include <utility>

#include "gst/memory/memory.h"

namespace cufilters::gst {
namespace {

// GStreamer 1.22 aborts if asked for CUDAMemory in a format that it cannot hold.
constexpr const char* kCudaFormats =
    "I420, YV12, NV12, NV21, Y42B, Y444, I420_10LE, P010_10LE, RGBA, BGRA, ARGB, ABGR, RGBx, "
    "BGRx, RGB, BGR, YUY2, UYVY, GBR, GBRA, RGBP, BGRP, P016_LE, I422_10LE, I422_12LE, "
    "Y444_16LE"
#if GST_CHECK_VERSION(1, 24, 0)
    ", P012_LE, I420_12LE, Y444_10LE, Y444_12LE, GBR_10LE, GBR_12LE"
#endif
    ;

/// CUDAMemory carries no fence: its next user assumes that we have finished.
class CudaRoute final : public Route {
 public:
  CudaRoute(GpuSession& session, GstMapFlags access) : session_(session), access_(access) {}

  std::optional<TargetFrame> begin(const VideoBuffer& frame) override {
    GstMemory* memory = frame.memory_for_kernels();
    const auto cuda = memory != nullptr ? session_.gpu->cuda_access(memory) : std::nullopt;
    if (!cuda) return std::nullopt;
    if (gst_memory_map(memory, &map_, static_cast<GstMapFlags>(access_ | cuda->flag)) == FALSE) {
      throw std::runtime_error("A frame in CUDAMemory could not be mapped: its upload failed");
    }
    mapping_.reset(&map_);
    if (access_ == GST_MAP_READ && cuda->uploads) session_.link->stats->count_upload();
    // Also for the output: it returns to its pool while its last reader's kernels may be queued.
    session_.compute->follow_foreign(cuda->native_stream);
    return frame.layout().planes_at(map_.data);
  }

  void end(const VideoBuffer& frame, const Fence& done) override {
    if (access_ == GST_MAP_WRITE) return done.wait();
    // The input's next user can be kept from it until the elements downstream have queued their
    // work.
    input_.reset(gst_buffer_ref(frame.buffer()));
    input_read_ = done;
  }

  void close() noexcept override { mapping_.reset(); }

  void release() override {
    if (const Ref<GstBuffer> input = std::move(input_)) std::exchange(input_read_, {}).wait();
  }

  const char* description() const override { return "CUDAMemory, in place"; }

 private:
  GpuSession& session_;
  GstMapFlags access_;
  GstMapInfo map_{};
  Ref<GstMapInfo> mapping_;
  Ref<GstBuffer> input_;
  Fence input_read_;
};

class CudaMemory final : public Memory {
 public:
  explicit CudaMemory(GpuSession& session) : session_(session) {}

  Ref<GstBufferPool> make_pool(GstPadDirection /*side*/) override {
    return session_.gpu->make_cuda_pool();
  }

  std::unique_ptr<Route> make_route(GstMapFlags access) override {
    return std::make_unique<CudaRoute>(session_, access);
  }

 private:
  GpuSession& session_;
};

std::unique_ptr<Memory> open_cuda(GstElement* /*element*/, GpuSession* gpu) {
  return std::make_unique<CudaMemory>(*gpu);
}

}  // namespace

const MemoryKind* cuda_memory() {
  static constexpr MemoryKind kKind{.feature = "memory:CUDAMemory",
                                    .formats = kCudaFormats,
                                    .needs_gpu = true,
                                    .open = open_cuda};
  return built_with_cuda_memory() ? &kKind : nullptr;
}

}  // namespace cufilters::gst
