// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/region_finder.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "gst/support/errors.h"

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

std::optional<Rectangles> RegionFinder::find(const RegionSettings& settings, GstBuffer* frame,
                                             const Format& format) {
  warn(mask_watch_.new_fault(settings, format.width, format.planes[0].height));
  if (!settings.labels) label_filter_.reset();
  if (!settings.confines()) return std::nullopt;
  list_.begin_frame(settings, format);
  if (settings.labels) add_detections(settings, frame, format);
  return list_.regions();
}

void RegionFinder::end_stream() {
  if (label_filter_) warn(label_filter_->new_fault(true));
}

void RegionFinder::add_detections(const RegionSettings& settings, GstBuffer* frame,
                                  const Format& format) {
  if (!label_filter_ || label_filter_->labels() != *settings.labels) {
    label_filter_.emplace(*settings.labels);
  }
  read_detections(frame, format);
  // A guess may hide more, never less.
  label_filter_->choose(detections_, !settings.inverted);
  warn(label_filter_->new_fault(false));

  // Detectors count in floats, whose 0.7 is less than a double's.
  const auto least = static_cast<float>(settings.min_confidence);
  for (const Detection& detection : detections_) {
    const bool is_weak = least > 0 && detection.confidence.value_or(1) < least;
    if (!is_weak) list_.add(detection.area);
  }
}

void RegionFinder::read_detections(GstBuffer* frame, const Format& format) {
  detections_.clear();
  if (!read_analytics(frame, detections_) && !std::exchange(told_of_analytics_, true)) {
    warn(
        "roi-labels: frames come with GstAnalytics boxes, which this build cannot read, so they "
        "are not filtered; build it with gstreamer-analytics-1.0, from GStreamer 1.24 on");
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

void RegionFinder::warn(const std::optional<std::string>& fault) {
  if (fault) post_warning(element_, *fault);
}

}  // namespace cufilters::gst
