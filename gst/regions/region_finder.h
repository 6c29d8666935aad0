// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/base/gstbasetransform.h>

#include <optional>
#include <string>
#include <vector>

#include "core/regions/box_tracks.h"
#include "core/regions/mask_watch.h"
#include "gst/regions/detection_reader.h"
#include "gst/regions/frame_clock.h"
#include "gst/video/video_format.h"

namespace cufilters::gst {

struct FoundRegions {
  Regions regions;
  int detections = 0;  // that lie in the frame, held ones included
};

/// Finds the regions of each frame of a stream, and warns when they cannot be doing their job.
class RegionFinder {
 public:
  /// With `must_hide`, it is a fault too that there are none for long.
  RegionFinder(GstBaseTransform* element, bool must_hide);
  RegionFinder(const RegionFinder&) = delete;
  RegionFinder& operator=(const RegionFinder&) = delete;

  /// They last until the next call.
  FoundRegions find(const RegionSettings& settings, GstBuffer* frame, const VideoFormat& video);
  void drop_held() { tracks_.clear(); }
  void end_stream();

 private:
  /// Returns whether it lies in the frame.
  bool add(const Detection& detection, bool inverted);
  /// Returns how many lie in the frame.
  int add_held(const RegionSettings& settings, BoxTracks::Time now, const GstVideoInfo& info);
  void tell_that_nothing_is_hidden(const char* when);
  void warn(const std::string& fault);

  GstBaseTransform* element_;
  FrameClock clock_;
  DetectionReader reader_;
  MaskWatch mask_watch_;
  RegionList list_;
  Mask mask_;
  bool told_of_mask_ = false;

  BoxTracks tracks_;
  std::vector<Area> boxes_;  // of this frame, for the tracks
  int tracked_width_ = 1;
  int tracked_height_ = 1;

  /// Until there has been a region, or a warning that may say why not.
  bool awaits_region_;
  std::optional<BoxTracks::Time> first_frame_;
};

}  // namespace cufilters::gst
