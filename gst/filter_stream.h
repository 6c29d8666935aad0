// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <any>
#include <memory>
#include <optional>

#include "gst/allocation.h"
#include "gst/filter_definition.h"
#include "gst/gl/gl_memory.h"
#include "gst/processor.h"
#include "gst/refs.h"
#include "gst/regions.h"
#include "gst/shared_settings.h"
#include "gst/video_format.h"

namespace cufilters::gst {

/// One element's work on a stream, from start to stop. Only the streaming thread uses it.
class FilterStream {
 public:
  FilterStream(GstElement* element, const FilterDefinition& filter, const SharedSettings& settings,
               const SharedSettings& region_settings, std::shared_ptr<Processor> processor,
               std::shared_ptr<GlSharing> gl_sharing);

  Processor& processor() { return *processor_; }

  void set_caps(GstCaps* input, GstCaps* output);
  bool changes_format() const { return changes_format_; }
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
  PoolMakers pool_makers() { return {*processor_, *gl_sharing_}; }
  void follow_frame_size(GstBuffer* input);
  void set_frame_formats(GstCaps* input, GstCaps* output);
  void update_plan();
  /// `nothing_chosen` says that the regions take in none of the frame.
  bool changes_nothing(bool nothing_chosen) const;
  bool upstream_can_spare(GstBuffer* input);
  void warn_of_caveat(const std::any& settings);

  GstElement* element_;
  const FilterDefinition& filter_;
  const SharedSettings& settings_;
  RegionFinder region_finder_;
  std::shared_ptr<Processor> processor_;
  std::shared_ptr<GlSharing> gl_sharing_;

  Ref<GstCaps> input_caps_;
  Ref<GstCaps> output_caps_;
  bool changes_format_ = false;
  bool changes_memory_ = false;
  bool downstream_takes_meta_ = false;
  guint held_downstream_ = 0;
  guint held_as_announced_ = 0;
  bool has_been_neutral_ = false;
  GstVideoInfo negotiated_{};
  // Larger than negotiated_ while frames come with a crop still to be made.
  VideoFormat input_;
  VideoFormat output_;
  std::optional<PrivatePool> oversized_pool_;
  std::optional<unsigned> planned_version_;
  const char* posted_caveat_ = nullptr;
};

}  // namespace cufilters::gst
