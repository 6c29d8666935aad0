// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <memory>
#include <optional>

#include "gst/allocation.h"
#include "gst/filter_definition.h"
#include "gst/processor.h"
#include "gst/property.h"
#include "gst/refs.h"
#include "gst/video_format.h"

namespace cufilters::gst {

/// One element's work on a stream, from start to stop. Only the streaming thread uses it.
class FilterStream {
 public:
  FilterStream(const FilterDefinition& filter, const SharedSettings& settings,
               std::shared_ptr<Processor> processor);

  Processor& processor() { return *processor_; }

  void set_caps(GstCaps* input, GstCaps* output);
  void decide_allocation(GstQuery* query);
  void propose_allocation(GstQuery* query);

  /// The next frame does not follow the last one.
  void forget_history() { processor_->backend().forget_history(); }

  /// Fixes the settings for this frame. Returns whether it can go on as it is.
  bool begin_frame(GstBuffer* input);
  /// The output for a frame that the negotiated pool has no room for, else null.
  Ref<GstBuffer> oversized_output();
  /// `output` is `input` for a frame that goes on as it is.
  void finish_frame(GstBuffer* input, GstBuffer* output);

 private:
  void follow_frame_size(GstBuffer* input);
  void update_plan();

  const FilterDefinition& filter_;
  const SharedSettings& settings_;
  std::shared_ptr<Processor> processor_;

  Ref<GstCaps> output_caps_;
  bool changes_memory_ = false;
  bool downstream_takes_meta_ = false;
  VideoFormat negotiated_;
  VideoFormat video_;  // larger than negotiated_ while frames come with a crop still to be made
  std::optional<PrivatePool> oversized_pool_;
  std::optional<unsigned> planned_version_;
};

}  // namespace cufilters::gst
