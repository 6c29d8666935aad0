// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <optional>
#include <string>
#include <vector>

#include "core/regions/mask_watch.h"
#include "core/regions/region_settings.h"
#include "gst/regions/detection.h"
#include "gst/regions/label_filter.h"

namespace cufilters::gst {

/// Finds the rectangles of each frame of a stream, and warns of a mask that cannot be doing its
/// job.
class RegionFinder {
 public:
  explicit RegionFinder(GstElement* element) : element_(element) {}

  /// Nothing if the whole frame is to be filtered. The rectangles last until the next call.
  std::optional<Rectangles> find(const RegionSettings& settings, GstBuffer* frame,
                                 const Format& format);
  void end_stream();

 private:
  void add_detections(const RegionSettings& settings, GstBuffer* frame, const Format& format);
  void read_detections(GstBuffer* frame, const Format& format);
  void warn(const std::optional<std::string>& fault);

  GstElement* element_;
  RegionList list_;
  MaskWatch mask_watch_;
  std::optional<LabelFilter> label_filter_;
  std::vector<Detection> detections_;
  bool told_of_analytics_ = false;
};

}  // namespace cufilters::gst
