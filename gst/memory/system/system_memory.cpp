// SPDX-License-Identifier: LGPL-2.1-or-later
// Plain video/x-raw. On a GPU, our own frames of this kind are mirrored memory.
#include "gst/memory/memory.h"
#include "gst/memory/system/frame_pool.h"
#include "gst/memory/system/mirror_memory.h"

namespace cufilters::gst {
namespace {

// GStreamer describes each layout, so a name is all that a format needs. One that packs samples
// into words has a row in core/frame/packing.h too.
constexpr const char* kSystemFormats =
    "I420, YV12, NV12, NV21, Y42B, Y444, I420_10LE, P010_10LE, RGBA, BGRA, ARGB, ABGR, RGBx, "
    "BGRx, RGB, BGR, YUY2, UYVY, GBR, GBRA, RGBP, BGRP, P016_LE, I422_10LE, I422_12LE, "
    "Y444_16LE, P012_LE, I420_12LE, Y444_10LE, Y444_12LE, GBR_10LE, GBR_12LE, xRGB, xBGR, "
    "GRAY8, GRAY16_LE, GRAY16_BE, AYUV, A420, NV16, NV24, RGBA64_LE, ARGB64";
constexpr const char* kLastChoices =
    "VUYA, YVYU, NV61, AYUV64, A420_10LE, A444_10LE, v210, Y210, Y410, RGB10A2_LE"
#if GST_CHECK_VERSION(1, 24, 0)
    ", GBR_16LE"
#endif
#if GST_CHECK_VERSION(1, 26, 0)
    ", GRAY10_LE16"
#endif
    ;

class MirrorRoute final : public Route {
 public:
  MirrorRoute(GpuSession& session, GstMapFlags access) : session_(session), access_(access) {}

  std::optional<TargetFrame> begin(const VideoBuffer& frame) override {
    GstMemory* memory = frame.memory_for_kernels();
    mirror_ = memory != nullptr ? mirror_of(memory) : nullptr;
    if (mirror_ == nullptr ||
        mirror_->owner().device->context() != session_.link->device->context()) {
      return std::nullopt;
    }
    std::uint8_t* start = access_ == GST_MAP_READ
                              ? mirror_->begin_device_read(session_.compute, *session_.link)
                              : mirror_->begin_device_overwrite(session_.compute);
    return frame.layout().planes_at(start + memory->offset);
  }

  void end(const VideoBuffer& /*frame*/, const Fence& done) override {
    access_ == GST_MAP_READ ? mirror_->end_device_read(done) : mirror_->end_device_overwrite(done);
  }

  const char* description() const override { return "device memory with a pinned mirror"; }

 private:
  GpuSession& session_;
  GstMapFlags access_;
  MirroredBuffer* mirror_ = nullptr;
};

class SystemMemory final : public Memory {
 public:
  explicit SystemMemory(GpuSession* session) : session_(session) {}

  Ref<GstBufferPool> make_pool(GstPadDirection side) override {
    if (session_ == nullptr) return make_frame_pool(nullptr, 1);
    // Upstream fills one frame while the other is on its way. Output is best used again at once,
    // while it is in the device's cache.
    return make_frame_pool(session_->link, side == GST_PAD_SINK ? 2 : 1);
  }

  bool takes_pool(GstBufferPool* /*offered*/) const override { return session_ == nullptr; }

  std::unique_ptr<Route> make_route(GstMapFlags access) override {
    return std::make_unique<MirrorRoute>(*session_, access);
  }

 private:
  GpuSession* session_;
};

std::unique_ptr<Memory> open_system(GstElement* /*element*/, GpuSession* gpu) {
  return std::make_unique<SystemMemory>(gpu);
}

}  // namespace

const MemoryKind* system_memory() {
  static constexpr MemoryKind kKind{.feature = GST_CAPS_FEATURE_MEMORY_SYSTEM_MEMORY,
                                    .formats = kSystemFormats,
                                    .last_choices = kLastChoices,
                                    .open = open_system};
  return &kKind;
}

}  // namespace cufilters::gst
