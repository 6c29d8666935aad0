// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <optional>
#include <string>
#include <vector>

#include "core/regions/box_tracks.h"
#include "core/regions/placement_watch.h"
#include "gst/regions/detection_reader.h"
#include "gst/regions/frame_clock.h"
#include "gst/regions/frame_notes.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {

struct FoundRegions {
  RegionList list;  // holds them
  Regions regions;
  int detections = 0;  // that lie in the frame, held ones included
};

/// What the regions of one source's frames leave for its next.
struct Tracking {
  FrameClock clock;
  std::optional<BoxTracks::Time> first_frame;
  BoxTracks tracks;
  int width = 1;  // of the frames that the tracks are in
  int height = 1;
};

/// Finds the regions of each frame of a stream, and warns when they cannot be doing their job.
class RegionFinder {
 public:
  /// With `must_hide`, it is a fault too that there are none for long.
  RegionFinder(GstElement* element, bool must_hide);
  RegionFinder(const RegionFinder&) = delete;
  RegionFinder& operator=(const RegionFinder&) = delete;

  void find(const RegionSettings& settings, const VideoBuffer& frame, const FrameNotes& notes,
            Tracking& tracking, FoundRegions& found);
  void end_stream();

 private:
  /// Returns whether it lies in the frame.
  bool add(const Detection& detection, bool inverted, RegionList& list);
  /// Returns how many lie in the frame.
  int add_held(const RegionSettings& settings, BoxTracks::Time now, const GstVideoInfo& info,
               Tracking& tracking, RegionList& list);
  void tell_that_nothing_is_hidden(const char* when);
  void warn(const std::string& fault);

  GstElement* element_;
  DetectionReader reader_;
  PlacementWatch placement_watch_;
  Mask mask_;
  bool told_of_mask_ = false;
  std::vector<Area> boxes_;  // of this frame, for the tracks

  /// Until there has been a region, or a warning that may say why not.
  bool awaits_region_;
  bool has_had_frame_ = false;
};

}  // namespace cufilters::gst
