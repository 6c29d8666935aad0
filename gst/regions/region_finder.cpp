// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/region_finder.h"

#include <chrono>
#include <utility>

#include "gst/regions/mask_reader.h"
#include "gst/support/errors.h"

namespace cufilters::gst {

RegionFinder::RegionFinder(GstElement* element, bool must_hide)
    : element_(element),
      reader_([this](const std::string& fault) { warn(fault); }),
      awaits_region_(must_hide) {}

void RegionFinder::find(const RegionSettings& settings, const VideoBuffer& frame,
                        const FrameNotes& notes, Tracking& tracking, FoundRegions& found) {
  const VideoFormat& video = frame.video();
  const BoxTracks::Time now = tracking.clock.time_of(frame.buffer(), notes.time, video.info);
  if (const auto fault = placement_watch_.new_fault(settings, video.info.width, video.info.height))
    warn(*fault);

  found.list.begin_frame(settings, video.picture);
  found.detections = 0;
  boxes_.clear();
  for (const Detection& detection :
       reader_.read(settings, frame.buffer(), video.picture, notes.detections)) {
    if (add(detection, settings.inverted, found.list)) ++found.detections;
  }
  found.detections += add_held(settings, now, video.info, tracking, found.list);
  found.regions = found.list.finish();

  has_had_frame_ = true;
  if (!tracking.first_frame) tracking.first_frame = now;
  if (!found.regions.outlines.empty() || !settings.use().keeps_to_outlines())
    awaits_region_ = false;
  if (now - *tracking.first_frame >= std::chrono::seconds(10))
    tell_that_nothing_is_hidden("the first 10 seconds");
}

void RegionFinder::end_stream() {
  reader_.end_stream();
  if (has_had_frame_) tell_that_nothing_is_hidden("the whole stream");
}

// Where the rest of the frame is filtered, a box in place of a mask would spare too much.
bool RegionFinder::add(const Detection& detection, bool inverted, RegionList& list) {
  if (detection.segment) {
    const std::optional<std::string> fault = read_mask(*detection.segment, mask_);
    if (!fault) {
      const Area extent = mask_.extent();
      if (!inverted && !extent.is_empty()) boxes_.push_back(extent);
      return list.add(mask_);
    }
    if (!std::exchange(told_of_mask_, true)) {
      warn("region-mask: a mask " + *fault +
           (inverted ? ", so it is left out" : ", so its box is filtered"));
    }
    if (inverted) return false;
  }
  if (!detection.area.is_empty()) boxes_.push_back(detection.area);
  return list.add(detection.area);
}

int RegionFinder::add_held(const RegionSettings& settings, BoxTracks::Time now,
                           const GstVideoInfo& info, Tracking& tracking, RegionList& list) {
  BoxTracks& tracks = tracking.tracks;
  const double old_width = std::exchange(tracking.width, info.width);
  const double old_height = std::exchange(tracking.height, info.height);
  if (settings.hold == 0 || !settings.takes_detections()) {
    tracks.clear();
    return 0;
  }
  if (old_width != info.width || old_height != info.height)
    tracks.scale(info.width / old_width, info.height / old_height);
  tracks.follow(boxes_, now,
                std::chrono::round<BoxTracks::Time>(std::chrono::duration<double>(settings.hold)));
  return tracks.add_held(list);
}

void RegionFinder::tell_that_nothing_is_hidden(const char* when) {
  if (!awaits_region_) return;
  warn(std::string("nothing was hidden in ") + when +
       (reader_.has_seen_any()
            ? ": the detector's boxes had other labels than roi-labels, were under min-confidence, "
              "or lay outside the frame"
            : ": no frame came with a detector's box. If there was something to find, an element "
              "in between may have dropped the boxes' metas, as videoflip, videocrop, videobox, "
              "compositor, deinterlace and cudaupload can: put it before the detector"));
}

void RegionFinder::warn(const std::string& fault) {
  awaits_region_ = false;
  post_warning(element_, fault);
}

}  // namespace cufilters::gst
