// SPDX-License-Identifier: LGPL-2.1-or-later
// Where an NVMM buffer's frames lie, if the kernels can reach them.
#pragma once

#include "gst/gpu/gpu.h"
#include "gst/memory/memory.h"
#include "gst/memory/nvmm/sdk.h"

namespace cufilters::gst::deepstream {

/// An NVMM buffer, mapped for a scope.
class MappedBatch {
 public:
  /// Throws BadInput if the buffer holds no batch.
  explicit MappedBatch(GstBuffer* buffer);
  MappedBatch(const MappedBatch&) = delete;
  MappedBatch& operator=(const MappedBatch&) = delete;

  Descriptor descriptor() const { return {map_.data, map_.size}; }
  const BatchInfo& info() const { return info_; }

  /// Throws BadInput unless they are in that format, and within that GPU's reach.
  void list_frames(const VideoFormat& video, const GpuIdentity& gpu, Batch& batch) const;

 private:
  GstBuffer* buffer_;
  GstMapInfo map_{};
  Ref<GstMapInfo> mapping_;
  BatchInfo info_{};
};

}  // namespace cufilters::gst::deepstream
