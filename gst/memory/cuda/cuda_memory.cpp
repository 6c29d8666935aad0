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

/// Whether its pool would allocate another frame rather than wait for this one.
bool can_be_spared(GstBuffer* frame) {
  if (frame->pool == nullptr) return false;
  guint most = 0;
  const Ref<GstStructure> config(gst_buffer_pool_get_config(frame->pool));
  gst_buffer_pool_config_get_params(config.get(), nullptr, nullptr, nullptr, &most);
  return most == 0;
}

/// CUDAMemory carries no fence. Its next user follows the stream that it names, or without one
/// assumes that we have finished.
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
    native_stream_ = cuda->native_stream;
    session_.compute->follow_foreign(native_stream_);
    return frame.layout().planes_at(map_.data);
  }

  void end(const VideoBuffer& frame, const Fence& done) override {
    if (access_ == GST_MAP_READ) {
      // Its next writer may be on any stream, or on the host.
      newest_ = {Ref<GstBuffer>(gst_buffer_ref(frame.buffer())), done};
    } else if (native_stream_ != nullptr) {
      session_.compute->lead_foreign(native_stream_, *done.event);
    } else {
      done.wait();
    }
  }

  void close() noexcept override { mapping_.reset(); }

  // Where frames come on a stream, the host may run one ahead of the device.
  void release() override {
    std::exchange(earlier_, {}).read.wait();
    if (!newest_.frame) return;
    const bool stays =
        native_stream_ != nullptr && !newest_.read.reached() && can_be_spared(newest_.frame.get());
    if (stays) return std::swap(earlier_, newest_);
    std::exchange(newest_, {}).read.wait();
  }

  const char* description() const override { return "CUDAMemory, in place"; }

 private:
  struct HeldInput {
    Ref<GstBuffer> frame;
    Fence read;
  };

  GpuSession& session_;
  GstMapFlags access_;
  GstMapInfo map_{};
  Ref<GstMapInfo> mapping_;
  void* native_stream_ = nullptr;
  HeldInput newest_;
  HeldInput earlier_;
};

class CudaMemory final : public Memory {
 public:
  explicit CudaMemory(GpuSession& session) : session_(session) {}

  Ref<GstBufferPool> make_pool(GstPadDirection /*side*/) override {
    return session_.gpu->make_cuda_pool();
  }

  // Only a downstream that asks for a stream is known to follow it.
  bool takes_pool(GstBufferPool* offered) const override {
    return session_.gpu->has_cuda_stream(offered);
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
