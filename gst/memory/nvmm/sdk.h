// SPDX-License-Identifier: LGPL-2.1-or-later
// DeepStream's structs and libraries, in the plugin's terms. The build picks the file that
// implements this: sdk.cpp, which alone needs the SDK's headers, absent_sdk.cpp, or a simulation in
// the tests.
#pragma once

#include <gst/gst.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "gst/video/video_buffer.h"

namespace cufilters::gst::deepstream {

bool is_built_in();
/// Opens them the first time.
bool has_libraries();

/// What mapping an NVMM buffer gives: an NvBufSurface, and no pixels.
using Descriptor = std::span<std::uint8_t>;

/// With the numbers of `nvbuf-memory-type`.
enum class MemoryType : unsigned { usual, cuda_pinned, cuda_device, cuda_unified, surface_array };

struct BatchInfo {
  unsigned gpu_id;
  MemoryType memory_type;
  unsigned capacity;
  unsigned filled;
};

struct Surface {
  unsigned width;
  unsigned height;
  bool block_linear;
  std::span<std::uint8_t> bytes;  // on the device
  unsigned plane_count;
  Layout layout;
};

/// Nothing if the bytes are no NvBufSurface.
std::optional<BatchInfo> batch_in(Descriptor descriptor);
Surface surface_in(Descriptor descriptor, unsigned index);
/// Gives `output` as many frames as `input` has, and perhaps their range and matrix.
void fill_like(Descriptor output, Descriptor input, bool with_colorimetry);

/// A pool without a limit, for such batches. Null if it refuses the caps.
Ref<GstBufferPool> make_pool(GstCaps* caps, const BatchInfo& like);

struct FrameMeta {
  unsigned batch_id;
  unsigned source_id;
  unsigned pad_index;
  int views;  // surfaces that a dewarper makes of each of the source's frames
  GstClockTime time;
};

struct ObjectMeta {
  std::string_view label;
  float confidence;
  float left;
  float top;
  float width;
  float height;
};

/// Visits each frame in the buffer's NvDsBatchMeta, and after each its objects.
void visit_metas(GstBuffer* buffer, const std::function<void(const FrameMeta&)>& visit_frame,
                 const std::function<void(const ObjectMeta&)>& visit_object);

/// Whether the event says that the source on the pad in its `source-id` has ended, gone or started
/// afresh.
bool ends_source(GstEvent* event);

}  // namespace cufilters::gst::deepstream
