// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/region_finder.h"

#include <chrono>
#include <utility>

#include "gst/regions/mask_reader.h"
#include "gst/support/errors.h"

namespace cufilters::gst {

RegionFinder::RegionFinder(GstBaseTransform* element, bool must_hide)
    : element_(element),
      reader_([this](const std::string& fault) { warn(fault); }),
      awaits_region_(must_hide) {}

FoundRegions RegionFinder::find(const RegionSettings& settings, GstBuffer* frame,
                                const VideoFormat& video) {
  const BoxTracks::Time now = clock_.time_of(frame, element_->segment, video.info);
  if (const auto fault = mask_watch_.new_fault(settings, video.info.width, video.info.height))
    warn(*fault);

  FoundRegions found;
  list_.begin_frame(settings, video.format);
  boxes_.clear();
  for (const Detection& detection : reader_.read(settings, frame, video.format)) {
    if (add(detection, settings.inverted)) ++found.detections;
  }
  found.detections += add_held(settings, now, video.info);
  found.regions = list_.finish();

  if (!first_frame_) first_frame_ = now;
  if (!found.regions.outlines.empty() || !settings.use().keeps_to_outlines())
    awaits_region_ = false;
  if (now - *first_frame_ >= std::chrono::seconds(10))
    tell_that_nothing_is_hidden("the first 10 seconds");
  return found;
}

void RegionFinder::end_stream() {
  reader_.end_stream();
  if (first_frame_) tell_that_nothing_is_hidden("the whole stream");
}

// Where the rest of the frame is filtered, a box in place of a mask would spare too much.
bool RegionFinder::add(const Detection& detection, bool inverted) {
  if (detection.segment) {
    const std::optional<std::string> fault = read_mask(*detection.segment, mask_);
    if (!fault) {
      const Area extent = mask_.extent();
      if (!inverted && !extent.is_empty()) boxes_.push_back(extent);
      return list_.add(mask_);
    }
    if (!std::exchange(told_of_mask_, true)) {
      warn("region-mask: a mask " + *fault +
           (inverted ? ", so it is left out" : ", so its box is filtered"));
    }
    if (inverted) return false;
  }
  if (!detection.area.is_empty()) boxes_.push_back(detection.area);
  return list_.add(detection.area);
}

int RegionFinder::add_held(const RegionSettings& settings, BoxTracks::Time now,
                           const GstVideoInfo& info) {
  const double old_width = std::exchange(tracked_width_, info.width);
  const double old_height = std::exchange(tracked_height_, info.height);
  if (settings.hold == 0 || !settings.takes_detections()) {
    tracks_.clear();
    return 0;
  }
  if (old_width != info.width || old_height != info.height)
    tracks_.scale(info.width / old_width, info.height / old_height);
  tracks_.follow(boxes_, now,
                 std::chrono::round<BoxTracks::Time>(std::chrono::duration<double>(settings.hold)));
  return tracks_.add_held(list_);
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
  post_warning(GST_ELEMENT_CAST(element_), fault);
}

}  // namespace cufilters::gst
