// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/nvmm/surfaces.h"

#include <string>
#include <utility>

#include "core/frame/integers.h"
#include "gst/support/errors.h"

namespace cufilters::gst::deepstream {
namespace {

void require_within_reach(const BatchInfo& batch, const GpuIdentity& gpu) {
  using enum MemoryType;
  if (batch.memory_type == surface_array || (batch.memory_type == usual && gpu.is_integrated)) {
    throw BadInput(
        "The NVMM frames are Jetson's surface arrays, which are not supported: put nvvideoconvert "
        "before the filter, with nvbuf-memory-type=nvbuf-mem-cuda-device or with plain video/x-raw "
        "after it");
  }
  if (batch.memory_type > cuda_unified) {
    throw BadInput("The NVMM frames have memory type " +
                   std::to_string(static_cast<unsigned>(batch.memory_type)) +
                   ", which kernels cannot address: put nvvideoconvert "
                   "nvbuf-memory-type=nvbuf-mem-cuda-device before the filter");
  }
  if (std::cmp_not_equal(batch.gpu_id, gpu.device_id)) {
    const std::string theirs = std::to_string(batch.gpu_id);
    throw BadInput("The NVMM frames lie on GPU " + theirs + ", but the filter runs on GPU " +
                   std::to_string(gpu.device_id) + ": set cuda-device-id=" + theirs);
  }
  if (!gpu.in_primary_context) {
    throw BadInput(
        "The NVMM frames belong to the GPU's primary CUDA context, but the pipeline gave the "
        "filter another: give it none, or one that wraps the primary context");
  }
}

/// DeepStream rounds the sides of subsampled frames up.
bool is_side(unsigned of_surface, int of_caps) {
  return std::cmp_equal(of_surface, of_caps) || std::cmp_equal(of_surface, round_up(of_caps, 2));
}

bool holds(const Surface& surface, const Format& format) {
  if (surface.bytes.data() == nullptr ||
      std::cmp_not_equal(surface.plane_count, format.plane_count))
    return false;
  for (int index = 0; index < format.plane_count; ++index) {
    const PlaneFormat& plane = format.planes[index];
    const std::ptrdiff_t offset = surface.layout.offsets[index];
    const std::ptrdiff_t pitch = surface.layout.strides[index];
    if (pitch < plane.row_bytes() || (offset | pitch) % plane.sample_bytes() != 0 ||
        offset + (plane.height - 1) * pitch + plane.row_bytes() > std::ssize(surface.bytes)) {
      return false;
    }
  }
  return true;
}

void require_frame(const Surface& surface, const VideoFormat& video) {
  if (surface.block_linear) {
    throw BadInput(
        "The NVMM frames have a block-linear layout, which is not supported: put nvvideoconvert "
        "bl-output=false before the filter");
  }
  const GstVideoInfo& info = video.info;
  if (!is_side(surface.width, info.width) || !is_side(surface.height, info.height)) {
    throw BadInput("An NVMM frame is " + std::to_string(surface.width) + "x" +
                   std::to_string(surface.height) + ", but the caps say " +
                   std::to_string(info.width) + "x" + std::to_string(info.height) +
                   ": scale every source to one size before they are batched");
  }
  if (!holds(surface, video.format)) {
    throw BadInput(std::string("An NVMM frame's planes are not those of the caps' format, ") +
                   GST_VIDEO_INFO_NAME(&info));
  }
}

}  // namespace

MappedBatch::MappedBatch(GstBuffer* buffer) : buffer_(buffer) {
  if (gst_buffer_n_memory(buffer) == 1 &&
      gst_memory_map(gst_buffer_peek_memory(buffer, 0), &map_, GST_MAP_READ) != FALSE) {
    mapping_.reset(&map_);
  }
  const std::optional<BatchInfo> info = mapping_ ? batch_in(descriptor()) : std::nullopt;
  if (!info || info->filled > info->capacity) {
    throw BadInput("The caps say memory:NVMM, but the buffer holds no NvBufSurface");
  }
  info_ = *info;
}

void MappedBatch::list_frames(const VideoFormat& video, const GpuIdentity& gpu,
                              Batch& batch) const {
  require_within_reach(info_, gpu);
  batch.capacity = info_.capacity;
  batch.frames.clear();
  for (unsigned index = 0; index < info_.filled; ++index) {
    const Surface surface = surface_in(descriptor(), index);
    require_frame(surface, video);
    batch.frames.emplace_back(buffer_, video, surface.layout.planes_at(surface.bytes.data()));
  }
}

}  // namespace cufilters::gst::deepstream
