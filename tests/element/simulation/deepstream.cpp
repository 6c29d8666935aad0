// SPDX-License-Identifier: LGPL-2.1-or-later
// Both sides of DeepStream on the simulated device: the plugin's sdk.h, and the tests' batches.h.
#include <algorithm>
#include <stdexcept>
#include <utility>

#include "gst/memory/nvmm/sdk.h"
#include "tests/element/deepstream/batches.h"
#include "tests/element/simulation/device.h"

namespace cufilters::test {
namespace {

using gst::deepstream::BatchInfo;
using gst::deepstream::MemoryType;

constexpr const char* kMetaName = "SimulatedBatchMeta";
constexpr const char* kEndOfSource = "simulated-stream-eos";

struct SimulatedBatch {
  BatchInfo info;
  VideoInfo video;
  FrameLayout layout;
  std::vector<Allocation> frames{};
  bool block_linear = false;
};

struct SimulatedBatchMeta {
  std::vector<FrameFacts> frames;
};

template <typename T>
void delete_as(gpointer held) {
  delete static_cast<T*>(held);
}

SimulatedBatch& batch_at(std::span<std::uint8_t> descriptor) {
  return *reinterpret_cast<SimulatedBatch*>(descriptor.data());
}

SimulatedBatch& simulated_batch(const Buffer& buffer) {
  return batch_at(Mapping(buffer.get(), GST_MAP_READ).bytes());
}

Buffer allocate_batch(const VideoInfo& video, const BatchInfo& info) {
  auto batch = std::make_unique<SimulatedBatch>(
      SimulatedBatch{info, video, make_layout(video, {.alignment = 256})});
  const std::shared_ptr<Device> device = open_simulated_device(static_cast<int>(info.gpu_id));
  batch->frames.resize(info.capacity);
  for (Allocation& frame : batch->frames) frame = device->allocate(batch->layout.size);
  SimulatedBatch* held = batch.release();
  return Buffer(gst_buffer_new_wrapped_full(GstMemoryFlags{}, held, sizeof(*held), 0, sizeof(*held),
                                            held, delete_as<SimulatedBatch>));
}

struct BatchPool : GstBufferPool {
  BatchInfo like;
  GstVideoInfo video;
};

GstFlowReturn allocate_for_pool(GstBufferPool* pool, GstBuffer** buffer,
                                GstBufferPoolAcquireParams* /*parameters*/) {
  const auto& own = *static_cast<BatchPool*>(pool);
  try {
    *buffer = allocate_batch({GST_VIDEO_INFO_NAME(&own.video), own.video.width, own.video.height},
                             own.like)
                  .release();
  } catch (const std::runtime_error&) {
    return GST_FLOW_ERROR;
  }
  return GST_FLOW_OK;
}

GType batch_pool_type() {
  static const GType type = g_type_register_static_simple(
      GST_TYPE_BUFFER_POOL, "SimulatedBatchPool", sizeof(GstBufferPoolClass),
      [](gpointer type_class, gpointer) {
        GST_BUFFER_POOL_CLASS(type_class)->alloc_buffer = allocate_for_pool;
      },
      sizeof(BatchPool), nullptr, GTypeFlags{});
  return type;
}

const GstMetaInfo* meta_info() {
  static std::array<const gchar*, 2> tags{"nvdsmeta", nullptr};
  static const GstMetaInfo* const info =
      gst_meta_register_custom(kMetaName, tags.data(), nullptr, nullptr, nullptr);
  return info;
}

const SimulatedBatchMeta* meta_of(GstBuffer* buffer) {
  GstMeta* meta = gst_buffer_get_meta(buffer, meta_info()->api);
  if (meta == nullptr) return nullptr;
  const GValue* bytes = gst_structure_get_value(
      gst_custom_meta_get_structure(reinterpret_cast<GstCustomMeta*>(meta)), "frames");
  return static_cast<const SimulatedBatchMeta*>(
      g_bytes_get_data(static_cast<GBytes*>(g_value_get_boxed(bytes)), nullptr));
}

}  // namespace

bool has_deepstream() {
  return true;
}

Buffer batch_of(const VideoInfo& info, const std::vector<Picture>& pictures, BatchShape shape) {
  Buffer buffer = allocate_batch(info, {shape.gpu_id, static_cast<MemoryType>(shape.memory_type),
                                        shape.capacity, static_cast<unsigned>(pictures.size())});
  SimulatedBatch& batch = simulated_batch(buffer);
  batch.block_linear = shape.block_linear;
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    std::ranges::copy(pack(pictures[index], batch.layout), batch.frames[index].get());
  }
  return buffer;
}

std::vector<Picture> pictures_in(const Buffer& batch, const VideoInfo& info) {
  const SimulatedBatch& own = simulated_batch(batch);
  std::vector<Picture> pictures;
  pictures.reserve(own.info.filled);
  for (const Allocation& frame : std::span(own.frames).first(own.info.filled)) {
    pictures.push_back(unpack({frame.get(), own.layout.size}, info, own.layout));
  }
  return pictures;
}

void add_batch_meta(const Buffer& buffer, unsigned /*capacity*/,
                    const std::vector<FrameFacts>& frames) {
  meta_info();
  auto* meta = new SimulatedBatchMeta{frames};
  GBytes* bytes =
      g_bytes_new_with_free_func(meta, sizeof(*meta), delete_as<SimulatedBatchMeta>, meta);
  gst_structure_set(
      gst_custom_meta_get_structure(gst_buffer_add_custom_meta(buffer.get(), kMetaName)), "frames",
      G_TYPE_BYTES, bytes, nullptr);
  g_bytes_unref(bytes);
}

std::vector<std::string> labels_in(const Buffer& buffer) {
  std::vector<std::string> labels;
  const SimulatedBatchMeta* meta = meta_of(buffer.get());
  if (meta == nullptr) return labels;
  for (const FrameFacts& frame : meta->frames) {
    for (const Object& object : frame.objects) labels.push_back(object.label);
  }
  return labels;
}

GstEvent* end_of_source(unsigned source) {
  return gst_event_new_custom(
      GST_EVENT_CUSTOM_DOWNSTREAM,
      gst_structure_new(kEndOfSource, "source-id", G_TYPE_UINT, source, nullptr));
}

}  // namespace cufilters::test

namespace cufilters::gst::deepstream {

bool is_built_in() {
  return true;
}

bool has_libraries() {
  return true;
}

std::optional<BatchInfo> batch_in(Descriptor descriptor) {
  if (descriptor.size() != sizeof(test::SimulatedBatch)) return std::nullopt;
  return test::batch_at(descriptor).info;
}

Surface surface_in(Descriptor descriptor, unsigned index) {
  const test::SimulatedBatch& batch = test::batch_at(descriptor);
  Surface surface{.width = static_cast<unsigned>(batch.video.width),
                  .height = static_cast<unsigned>(batch.video.height),
                  .block_linear = batch.block_linear,
                  .bytes = {batch.frames.at(index).get(), batch.layout.size}};
  for (const test::PlanePlace& plane : batch.layout.planes) {
    surface.layout.offsets.at(surface.plane_count) = plane.offset;
    surface.layout.strides.at(surface.plane_count++) = plane.stride;
  }
  return surface;
}

void fill_like(Descriptor output, Descriptor input, bool /*with_colorimetry*/) {
  test::batch_at(output).info.filled = test::batch_at(input).info.filled;
}

Ref<GstBufferPool> make_pool(GstCaps* caps, const BatchInfo& like) {
  auto* pool = static_cast<test::BatchPool*>(
      gst_object_ref_sink(g_object_new(test::batch_pool_type(), nullptr)));
  pool->like = like;
  gst_video_info_from_caps(&pool->video, caps);
  GstStructure* config = gst_buffer_pool_get_config(pool);
  gst_buffer_pool_config_set_params(config, caps, sizeof(test::SimulatedBatch), 0, 0);
  gst_buffer_pool_set_config(pool, config);
  return Ref<GstBufferPool>(pool);
}

void visit_metas(GstBuffer* buffer, const std::function<void(const FrameMeta&)>& visit_frame,
                 const std::function<void(const ObjectMeta&)>& visit_object) {
  const test::SimulatedBatchMeta* meta = test::meta_of(buffer);
  if (meta == nullptr) return;
  for (const test::FrameFacts& frame : meta->frames) {
    visit_frame({frame.batch_id, frame.source, frame.pad, frame.views, frame.time});
    for (const auto& [label, left, top, width, height, confidence] : frame.objects) {
      visit_object({label, confidence, left, top, width, height});
    }
  }
}

bool ends_source(GstEvent* event) {
  return gst_event_has_name(event, test::kEndOfSource) != FALSE;
}

}  // namespace cufilters::gst::deepstream
