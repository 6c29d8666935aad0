// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gst/regions/detection.h"
#include "gst/regions/label_filter.h"

namespace cufilters::gst {

/// Posts a warning about the regions.
using Warn = std::function<void(const std::string&)>;

/// Gives those of each frame's detections that the settings choose, each once, and warns of each
/// kind of fault once.
class DetectionReader {
 public:
  explicit DetectionReader(Warn warn) : warn_(std::move(warn)) {}

  /// `noted` are the frame's own, in a batch. The results last until the next call.
  std::span<const Detection> read(const RegionSettings& settings, GstBuffer* frame,
                                  const Format& format, std::span<const Detection> noted);
  void end_stream();

  /// Whether any has come, chosen or not.
  bool has_seen_any() const { return has_seen_any_; }

 private:
  void read_every_form(GstBuffer* frame, const Format& format, bool with_masks);
  void choose_by_label(const RegionSettings& settings);
  void mend(Area& box);

  Warn warn_;
  std::optional<LabelFilter> label_filter_;
  std::vector<Detection> detections_;
  bool has_seen_any_ = false;
  bool told_of_build_ = false;
  bool told_of_box_ = false;
};

}  // namespace cufilters::gst
