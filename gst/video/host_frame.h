// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/video/video.h>

#include "core/frame/frame.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {

/// A buffer's planes, mapped into host memory for a scope.
class HostFrame {
 public:
  HostFrame(const VideoBuffer& buffer, GstMapFlags access);
  HostFrame(const HostFrame&) = delete;
  HostFrame& operator=(const HostFrame&) = delete;
  ~HostFrame();

  SourceFrame source() const { return as_source(planes_); }
  const TargetFrame& target() const { return planes_; }

 private:
  GstBuffer* buffer_;
  // gst_video_frame_map gives only the first memory of each plane.
  bool merged_;
  GstMapInfo merged_map_{};
  GstVideoFrame frame_{};
  TargetFrame planes_;
};

}  // namespace cufilters::gst
