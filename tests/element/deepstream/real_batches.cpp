// SPDX-License-Identifier: LGPL-2.1-or-later
// The frames lie in unified memory, which the host can draw in.
#include <dlfcn.h>
#include <gst-nvevent.h>
#include <gstnvdsbufferpool.h>
#include <gstnvdsmeta.h>
#include <nvbufsurface.h>

#include <algorithm>
#include <stdexcept>

#include "tests/element/deepstream/batches.h"

namespace cufilters::test {
namespace {

void* symbol_in(const char* library, const char* name) {
  void* handle = dlopen(library, RTLD_NOW);
  return handle != nullptr ? dlsym(handle, name) : nullptr;
}

#define FROM_POOLS(name) \
  reinterpret_cast<decltype(&(name))>(symbol_in("libnvdsbufferpool.so", #name))
#define FROM_METAS(name) reinterpret_cast<decltype(&(name))>(symbol_in("libnvdsgst_meta.so", #name))

NvBufSurface& surfaces_in(const Buffer& batch) {
  return *reinterpret_cast<NvBufSurface*>(Mapping(batch.get(), GST_MAP_READ).bytes().data());
}

FrameLayout surface_layout(const NvBufSurfaceParams& surface) {
  FrameLayout layout{.size = surface.dataSize};
  for (unsigned plane = 0; plane < surface.planeParams.num_planes; ++plane) {
    layout.planes.push_back({surface.planeParams.offset[plane], surface.planeParams.pitch[plane]});
  }
  return layout;
}

Buffer allocate_batch(const VideoInfo& info, unsigned capacity) {
  const Owned<GstBufferPool> pool(FROM_POOLS(gst_nvds_buffer_pool_new)());
  GstStructure* config = gst_buffer_pool_get_config(pool.get());
  gst_buffer_pool_config_set_params(config, parse_caps(caps_text(info, kNvmmCaps)).get(),
                                    sizeof(NvBufSurface), 0, 0);
  gst_structure_set(config, "memtype", G_TYPE_UINT, NVBUF_MEM_CUDA_UNIFIED, "gpu-id", G_TYPE_UINT,
                    0, "batch-size", G_TYPE_UINT, capacity, nullptr);
  GstBuffer* batch = nullptr;
  if (gst_buffer_pool_set_config(pool.get(), config) == FALSE ||
      gst_buffer_pool_set_active(pool.get(), TRUE) == FALSE ||
      gst_buffer_pool_acquire_buffer(pool.get(), &batch, nullptr) != GST_FLOW_OK) {
    throw std::runtime_error("DeepStream could not allocate " + describe(info));
  }
  gst_buffer_pool_set_active(pool.get(), FALSE);
  return Buffer(batch);
}

/// A batch that describes another's frames, and so can say anything of them.
struct Disguise {
  NvBufSurface surfaces;
  std::vector<NvBufSurfaceParams> list;
  Buffer original;
};

}  // namespace

bool has_deepstream() {
  return FROM_POOLS(gst_nvds_buffer_pool_new) != nullptr;
}

Buffer batch_of(const VideoInfo& info, const std::vector<Picture>& pictures, BatchShape shape) {
  Buffer original = allocate_batch(info, shape.capacity);
  const NvBufSurface& real = surfaces_in(original);
  auto* disguise = new Disguise{
      real, {real.surfaceList, real.surfaceList + shape.capacity}, std::move(original)};
  disguise->surfaces.surfaceList = disguise->list.data();
  disguise->surfaces.numFilled = pictures.size();
  disguise->surfaces.gpuId = shape.gpu_id;
  disguise->surfaces.memType = static_cast<NvBufSurfaceMemType>(shape.memory_type);
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    NvBufSurfaceParams& surface = disguise->list[index];
    std::ranges::copy(pack(pictures[index], surface_layout(surface)),
                      static_cast<std::uint8_t*>(surface.dataPtr));
    if (shape.block_linear) surface.layout = NVBUF_LAYOUT_BLOCK_LINEAR;
  }
  return Buffer(gst_buffer_new_wrapped_full(
      GstMemoryFlags{}, &disguise->surfaces, sizeof(NvBufSurface), 0, sizeof(NvBufSurface),
      disguise, [](gpointer held) { delete static_cast<Disguise*>(held); }));
}

std::vector<Picture> pictures_in(const Buffer& batch, const VideoInfo& info) {
  const NvBufSurface& surfaces = surfaces_in(batch);
  std::vector<Picture> pictures;
  for (const NvBufSurfaceParams& surface : std::span(surfaces.surfaceList, surfaces.numFilled)) {
    pictures.push_back(unpack({static_cast<std::uint8_t*>(surface.dataPtr), surface.dataSize}, info,
                              surface_layout(surface)));
  }
  return pictures;
}

void add_batch_meta(const Buffer& buffer, unsigned capacity,
                    const std::vector<FrameFacts>& frames) {
  NvDsBatchMeta* batch = FROM_METAS(nvds_create_batch_meta)(capacity);
  batch->max_frames_in_batch = capacity;
  FROM_METAS(gst_buffer_add_nvds_meta)
  (buffer.get(), batch, nullptr, FROM_METAS(nvds_batch_meta_copy_func),
   FROM_METAS(nvds_batch_meta_release_func))
      ->meta_type = NVDS_BATCH_GST_META;
  for (const FrameFacts& facts : frames) {
    NvDsFrameMeta* frame = FROM_METAS(nvds_acquire_frame_meta_from_pool)(batch);
    frame->batch_id = facts.batch_id;
    frame->source_id = facts.source;
    frame->pad_index = facts.pad;
    frame->num_surfaces_per_frame = facts.views;
    frame->buf_pts = facts.time;
    FROM_METAS(nvds_add_frame_meta_to_batch)(batch, frame);
    for (const Object& found : facts.objects) {
      NvDsObjectMeta* object = FROM_METAS(nvds_acquire_obj_meta_from_pool)(batch);
      g_strlcpy(object->obj_label, found.label.c_str(), sizeof(object->obj_label));
      object->confidence = found.confidence;
      object->rect_params = {found.left, found.top, found.width, found.height};
      FROM_METAS(nvds_add_obj_meta_to_frame)(frame, object, nullptr);
    }
  }
}

std::vector<std::string> labels_in(const Buffer& buffer) {
  std::vector<std::string> labels;
  const NvDsBatchMeta* batch = FROM_METAS(gst_buffer_get_nvds_batch_meta)(buffer.get());
  if (batch == nullptr) return labels;
  for (const GList* frame = batch->frame_meta_list; frame != nullptr; frame = frame->next) {
    for (const GList* object = static_cast<NvDsFrameMeta*>(frame->data)->obj_meta_list;
         object != nullptr; object = object->next) {
      labels.emplace_back(static_cast<NvDsObjectMeta*>(object->data)->obj_label);
    }
  }
  return labels;
}

GstEvent* end_of_source(unsigned source) {
  return reinterpret_cast<decltype(&gst_nvevent_new_stream_eos)>(
      symbol_in("libnvdsgst_helper.so", "gst_nvevent_new_stream_eos"))(source);
}

}  // namespace cufilters::test
