// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/nvmm/sdk.h"

#include <dlfcn.h>
#include <gst-nvevent.h>
#include <gstnvdsbufferpool.h>
#include <gstnvdsmeta.h>
#include <nvbufsurface.h>

#include <algorithm>
#include <cstring>

#include "gst/support/log.h"

namespace cufilters::gst::deepstream {
namespace {

static_assert(static_cast<int>(MemoryType::surface_array) == NVBUF_MEM_SURFACE_ARRAY);

using NewPool = decltype(&gst_nvds_buffer_pool_new);

/// The plugin must load where there is no DeepStream, so it cannot link to it.
NewPool pool_maker() {
  static const NewPool function = []() -> NewPool {
    void* library = dlopen("libnvdsbufferpool.so", RTLD_NOW);
    if (library != nullptr)
      return reinterpret_cast<NewPool>(dlsym(library, "gst_nvds_buffer_pool_new"));
    GST_INFO("NVMM is not offered: %s", dlerror());
    return nullptr;
  }();
  return function;
}

NvBufSurface& surfaces_of(Descriptor descriptor) {
  return *reinterpret_cast<NvBufSurface*>(descriptor.data());
}

const NvDsBatchMeta* batch_meta_of(GstBuffer* buffer) {
  const GType api = g_type_from_name("NvDsMetaAPI");
  if (api == 0) return nullptr;
  gpointer state = nullptr;
  while (const GstMeta* found = gst_buffer_iterate_meta_filtered(buffer, &state, api)) {
    const auto& meta = *reinterpret_cast<const NvDsMeta*>(found);
    if (meta.meta_type == NVDS_BATCH_GST_META) return static_cast<NvDsBatchMeta*>(meta.meta_data);
  }
  return nullptr;
}

}  // namespace

bool is_built_in() {
  return true;
}

bool has_libraries() {
  return pool_maker() != nullptr;
}

std::optional<BatchInfo> batch_in(Descriptor descriptor) {
  if (descriptor.size() != sizeof(NvBufSurface)) return std::nullopt;
  const NvBufSurface& batch = surfaces_of(descriptor);
  if (batch.surfaceList == nullptr) return std::nullopt;
  return BatchInfo{batch.gpuId, static_cast<MemoryType>(batch.memType), batch.batchSize,
                   batch.numFilled};
}

Surface surface_in(Descriptor descriptor, unsigned index) {
  const NvBufSurfaceParams& surface = surfaces_of(descriptor).surfaceList[index];
  Layout layout;
  std::ranges::copy(surface.planeParams.offset, layout.offsets.begin());
  std::ranges::copy(surface.planeParams.pitch, layout.strides.begin());
  return {.width = surface.width,
          .height = surface.height,
          .block_linear = surface.layout != NVBUF_LAYOUT_PITCH,
          .bytes = {static_cast<std::uint8_t*>(surface.dataPtr), surface.dataSize},
          .plane_count = surface.planeParams.num_planes,
          .layout = layout};
}

void fill_like(Descriptor output, Descriptor input, bool with_colorimetry) {
  const NvBufSurface& from = surfaces_of(input);
  NvBufSurface& to = surfaces_of(output);
  to.numFilled = from.numFilled;
  for (unsigned index = 0; with_colorimetry && index < from.numFilled; ++index) {
    to.surfaceList[index].colorFormat = from.surfaceList[index].colorFormat;
  }
}

Ref<GstBufferPool> make_pool(GstCaps* caps, const BatchInfo& like) {
  Ref<GstBufferPool> pool(pool_maker()());
  Ref<GstStructure> config(gst_buffer_pool_get_config(pool.get()));
  gst_buffer_pool_config_set_params(config.get(), caps, sizeof(NvBufSurface), 0, 0);
  gst_structure_set(config.get(), "memtype", G_TYPE_UINT, static_cast<unsigned>(like.memory_type),
                    "gpu-id", G_TYPE_UINT, like.gpu_id, "batch-size", G_TYPE_UINT, like.capacity,
                    nullptr);
  if (gst_buffer_pool_set_config(pool.get(), config.release()) == FALSE) pool.reset();
  return pool;
}

void visit_metas(GstBuffer* buffer, const std::function<void(const FrameMeta&)>& visit_frame,
                 const std::function<void(const ObjectMeta&)>& visit_object) {
  const NvDsBatchMeta* batch = batch_meta_of(buffer);
  if (batch == nullptr) return;
  for (const GList* frames = batch->frame_meta_list; frames != nullptr; frames = frames->next) {
    const auto& frame = *static_cast<const NvDsFrameMeta*>(frames->data);
    visit_frame({frame.batch_id, frame.source_id, frame.pad_index, frame.num_surfaces_per_frame,
                 frame.buf_pts});
    for (const GList* objects = frame.obj_meta_list; objects != nullptr; objects = objects->next) {
      const auto& object = *static_cast<const NvDsObjectMeta*>(objects->data);
      const NvOSD_RectParams& box = object.rect_params;
      visit_object({{object.obj_label, strnlen(object.obj_label, sizeof(object.obj_label))},
                    object.confidence,
                    box.left,
                    box.top,
                    box.width,
                    box.height});
    }
  }
}

bool ends_source(GstEvent* event) {
  const int type = GST_EVENT_TYPE(event);
  return type == GST_NVEVENT_PAD_DELETED || type == GST_NVEVENT_STREAM_EOS ||
         type == GST_NVEVENT_STREAM_RESET;
}

}  // namespace cufilters::gst::deepstream
