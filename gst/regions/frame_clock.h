// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/video/video.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace cufilters::gst {

/// Follows a stream's running time, but rises with every frame. Where that is unknown, or does not
/// go on from the frame before, one frame's time passes.
class FrameClock {
 public:
  static GstClockTime running_time_of(GstBuffer* frame, const GstSegment& segment) {
    if (segment.format != GST_FORMAT_TIME) return GST_CLOCK_TIME_NONE;
    return gst_segment_to_running_time(&segment, GST_FORMAT_TIME, GST_BUFFER_PTS(frame));
  }

  std::chrono::nanoseconds time_of(GstBuffer* frame, GstClockTime running,
                                   const GstVideoInfo& info) {
    const GstClockTime last = std::exchange(last_, running);
    const bool goes_on =
        GST_CLOCK_TIME_IS_VALID(running) && running > last && !GST_BUFFER_IS_DISCONT(frame);
    const GstClockTime step = goes_on ? running - last : length_of(frame, info);
    return now_ += std::chrono::nanoseconds(std::clamp<GstClockTime>(step, 1, kLongestStep));
  }

 private:
  /// Longer than any hold, and short enough for no stream's sum to overflow.
  static constexpr GstClockTime kLongestStep = 100 * GST_SECOND;

  static GstClockTime length_of(GstBuffer* frame, const GstVideoInfo& info) {
    if (GST_BUFFER_DURATION_IS_VALID(frame) && frame->duration > 0) return frame->duration;
    constexpr GstClockTime kUsualLength = GST_SECOND / 30;
    return info.fps_n > 0 ? gst_util_uint64_scale_int(GST_SECOND, info.fps_d, info.fps_n)
                          : kUsualLength;
  }

  GstClockTime last_ = GST_CLOCK_TIME_NONE;
  std::chrono::nanoseconds now_{};
};

}  // namespace cufilters::gst
