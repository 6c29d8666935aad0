// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>
#include <utility>

#include "core/plan/backend.h"
#include "gst/video/spare_row.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {

/// Fills a whole frame as GStreamer lays it out: the plan's result, and the spare row if any.
class FrameRunner {
 public:
  /// Both back ends are of one kind, and on a device use the same stream.
  FrameRunner(std::unique_ptr<Backend> filter, std::unique_ptr<Backend> row_copier)
      : filter_(std::move(filter)), row_copier_(std::move(row_copier)) {}

  Backend& filter() { return *filter_; }

  /// The planes are the buffers' own, or those of stand-ins in the default layout.
  void run(const VideoBuffer& input, const SourceFrame& source, const VideoBuffer& output,
           const TargetFrame& target) {
    filter_->run(source, target, input.scan());
    fill_spare_row(output, target, *row_copier_);
  }

 private:
  std::unique_ptr<Backend> filter_;
  std::unique_ptr<Backend> row_copier_;
};

}  // namespace cufilters::gst
