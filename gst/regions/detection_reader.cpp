// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/detection_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>

namespace cufilters::gst {
namespace {

/// If `sorted` has the same box, adds to it what only this form of it knows.
bool merge_into(std::span<Detection> sorted, const Detection& box) {
  const auto first = std::ranges::lower_bound(sorted, box.area, {}, &Detection::area);
  for (Detection& twin : std::span(first, sorted.end())) {
    if (twin.area != box.area) break;
    if (twin.label != box.label && twin.label != box.second_label) continue;
    twin.second_label = twin.label == box.label ? box.second_label : box.label;
    if (!twin.confidence) twin.confidence = box.confidence;
    return true;
  }
  return false;
}

}  // namespace

std::span<const Detection> DetectionReader::read(const RegionSettings& settings, GstBuffer* frame,
                                                 const Format& format,
                                                 std::span<const Detection> noted) {
  detections_.clear();
  if (settings.takes_detections()) {
    read_every_form(frame, format, settings.mask == MaskSource::segmentation);
    detections_.insert(detections_.end(), noted.begin(), noted.end());
  }
  has_seen_any_ |= !detections_.empty();
  choose_by_label(settings);

  // Detectors count in floats, whose 0.7 is less than a double's.
  const auto least = static_cast<float>(settings.min_confidence);
  std::erase_if(detections_, [&](const Detection& found) {
    return least > 0 && found.confidence.value_or(1) < least;
  });
  for (Detection& detection : detections_) mend(detection.area);
  return detections_;
}

void DetectionReader::end_stream() {
  if (!label_filter_) return;
  if (const auto fault = label_filter_->new_fault(true)) warn_(*fault);
}

void DetectionReader::read_every_form(GstBuffer* frame, const Format& format, bool with_masks) {
  const auto tell_of_build = [&](const char* fault) {
    if (!std::exchange(told_of_build_, true)) warn_(fault);
  };
  if (!read_analytics(frame, detections_)) {
    tell_of_build(
        "roi-labels: frames come with GstAnalytics boxes, which this build cannot read, so they "
        "are not filtered; build it with gstreamer-analytics-1.0, from GStreamer 1.24 on");
  }
  if (with_masks && !read_segments(frame, detections_)) {
    tell_of_build(
        "region-mask: this build cannot read GstAnalytics masks, so only boxes count; "
        "build it with GStreamer 1.26 or later");
  }
  const std::size_t analytics = detections_.size();
  std::ranges::sort(detections_, {}, &Detection::area);

  // Some detectors give each box in both forms.
  read_roi_metas(frame, format, detections_);
  const std::span first_forms = std::span(detections_).first(analytics);
  const auto merges = [&](const Detection& box) { return merge_into(first_forms, box); };
  detections_.erase(std::remove_if(detections_.begin() + analytics, detections_.end(), merges),
                    detections_.end());
}

void DetectionReader::choose_by_label(const RegionSettings& settings) {
  if (!settings.labels) return label_filter_.reset();
  if (!label_filter_ || label_filter_->labels() != *settings.labels) {
    label_filter_.emplace(*settings.labels);
  }
  // A guess may hide more, never less.
  label_filter_->choose(detections_, !settings.inverted);
  if (const auto fault = label_filter_->new_fault(false)) warn_(*fault);
}

void DetectionReader::mend(Area& box) {
  if (!box.is_empty() && std::max(box.width, box.height) <= G_MAXINT32) return;
  if (!std::exchange(told_of_box_, true)) {
    warn_("a detector gave a box of " + std::to_string(box.width) + "x" +
          std::to_string(box.height) + " pixels, at " + std::to_string(box.x) + "," +
          std::to_string(box.y) + "; only what lies between its corners counts");
  }
  box = {std::min(box.x, box.x + box.width), std::min(box.y, box.y + box.height),
         std::abs(box.width), std::abs(box.height)};
}

}  // namespace cufilters::gst
