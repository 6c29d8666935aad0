// SPDX-License-Identifier: LGPL-2.1-or-later
// gst/gpu/gpu.h on the simulated device. Its stand-in for CUDAMemory is device memory with a row
// pitch, which the host maps directly and without waiting.
#include "gst/gpu/gpu.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "tests/element/simulation/device.h"
#include "tests/element/support/buffers.h"

namespace cufilters::test {
namespace {

struct DeviceBlock {
  Allocation bytes;
  const void* context;
};

GQuark block_quark() {
  return g_quark_from_static_string("simulated-device-block");
}

struct DevicePool : GstBufferPool {
  int gpu;
};

VideoInfo info_in(GstStructure* config) {
  GstCaps* caps = nullptr;
  gst_buffer_pool_config_get_params(config, &caps, nullptr, nullptr, nullptr);
  GstVideoInfo info;
  gst_video_info_from_caps(&info, caps);
  return {GST_VIDEO_INFO_NAME(&info), info.width, info.height};
}

FrameLayout pitched_layout(const VideoInfo& info) {
  return make_layout(info, {.alignment = 256});
}

gboolean set_config(GstBufferPool* pool, GstStructure* config) {
  const guint size = pitched_layout(info_in(config)).size;
  gst_structure_set(config, "size", G_TYPE_UINT, size, nullptr);
  return GST_BUFFER_POOL_CLASS(g_type_class_peek(GST_TYPE_BUFFER_POOL))->set_config(pool, config);
}

GstFlowReturn alloc_buffer(GstBufferPool* pool, GstBuffer** buffer, GstBufferPoolAcquireParams*) {
  const VideoInfo info = info_in(Owned<GstStructure>(gst_buffer_pool_get_config(pool)).get());
  const FrameLayout layout = pitched_layout(info);
  const std::shared_ptr<Device> device = open_simulated_device(static_cast<DevicePool*>(pool)->gpu);
  Allocation bytes;
  try {
    bytes = device->allocate(layout.size);
  } catch (const std::runtime_error&) {
    return GST_FLOW_ERROR;  // like GStreamer's pool, it keeps the reason to itself
  }
  auto* block = new DeviceBlock{std::move(bytes), device->context()};
  GstMemory* memory =
      gst_memory_new_wrapped(GstMemoryFlags{}, block->bytes.get(), layout.size, 0, layout.size,
                             block, [](gpointer held) { delete static_cast<DeviceBlock*>(held); });
  gst_mini_object_set_qdata(GST_MINI_OBJECT(memory), block_quark(), block, nullptr);
  *buffer = gst_buffer_new();
  gst_buffer_append_memory(*buffer, memory);
  add_video_meta(*buffer, info, layout);
  return GST_FLOW_OK;
}

GType device_pool_type() {
  static const GType type = g_type_register_static_simple(
      GST_TYPE_BUFFER_POOL, "SimulatedDevicePool", sizeof(GstBufferPoolClass),
      [](gpointer type_class, gpointer) {
        GST_BUFFER_POOL_CLASS(type_class)->set_config = set_config;
        GST_BUFFER_POOL_CLASS(type_class)->alloc_buffer = alloc_buffer;
      },
      sizeof(DevicePool), nullptr, GTypeFlags{});
  return type;
}

/// As when another vendor's driver draws.
class RefusingInterop final : public gst::TextureInterop {
 public:
  const void* context() const override { return nullptr; }

  std::unique_ptr<gst::SharedTexture> share(unsigned /*texture_name*/) override { refuse(); }
  void read(std::span<const gst::TexturePlane> /*planes*/) override { refuse(); }
  void write(std::span<const gst::TexturePlane> /*planes*/) override { refuse(); }

 private:
  [[noreturn]] static void refuse() { throw std::runtime_error("the simulated GPU does not draw"); }
};

class SimulatedPipelineGpu final : public gst::Gpu {
 public:
  explicit SimulatedPipelineGpu(int gpu) : gpu_(gpu), device_(open_simulated_device(gpu)) {}

  std::shared_ptr<Device> device() const override { return device_; }
  gst::GpuIdentity identity() const override { return {gpu_, true, false}; }
  bool answer_context_query(GstQuery*) const override { return false; }

  gst::Ref<GstBufferPool> make_cuda_pool() const override {
    auto* pool =
        static_cast<DevicePool*>(gst_object_ref_sink(g_object_new(device_pool_type(), nullptr)));
    pool->gpu = gpu_;
    return gst::Ref<GstBufferPool>(pool);
  }

  bool has_cuda_stream(GstBufferPool*) const override { return false; }

  std::optional<gst::CudaAccess> cuda_access(GstMemory* memory) const override {
    const auto* block = static_cast<DeviceBlock*>(
        gst_mini_object_get_qdata(GST_MINI_OBJECT(memory), block_quark()));
    if (block == nullptr || block->context != device_->context()) return std::nullopt;
    return gst::CudaAccess{GstMapFlags{}, nullptr, false};
  }

  std::unique_ptr<gst::TextureInterop> make_texture_interop(Stream&) const override {
    return std::make_unique<RefusingInterop>();
  }

 private:
  int gpu_;
  std::shared_ptr<Device> device_;
};

}  // namespace
}  // namespace cufilters::test

namespace cufilters::gst {

std::unique_ptr<Gpu> open_gpu(GstElement* /*element*/, int device_id) {
  if (device_id >= test::kSimulatedGpus) {
    throw std::runtime_error("there is no GPU with cuda-device-id " + std::to_string(device_id));
  }
  return std::make_unique<test::SimulatedPipelineGpu>(std::max(device_id, 0));
}

bool offer_gpu(GstElement* /*element*/, int /*device_id*/, GstQuery* /*query*/) {
  return false;
}

bool built_with_cuda_memory() {
  return true;
}

}  // namespace cufilters::gst
