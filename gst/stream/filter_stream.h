// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <memory>
#include <optional>
#include <vector>

#include "gst/negotiation/allocation.h"
#include "gst/regions/region_finder.h"
#include "gst/stream/processor.h"
#include "gst/stream/shared_settings.h"
#include "gst/stream/sources.h"
#include "gst/support/refs.h"
#include "gst/video/video_format.h"

namespace cufilters::gst {

/// One element's work on a stream, from start to stop. One thread at a time uses it.
class FilterStream {
 public:
  /// Throws std::invalid_argument if a string in the settings cannot be read.
  FilterStream(GstElement* element, const Filter& filter, SharedSettings& settings,
               std::shared_ptr<Processor> processor);
  FilterStream(const FilterStream&) = delete;
  FilterStream& operator=(const FilterStream&) = delete;
  /// Kernels may still be using the history.
  ~FilterStream() {
    wait_unless_failed([&] { processor_->finish(); });
  }

  /// Throws the reason for a refusal. Upstream tries again and again, and then it only returns
  /// false.
  bool set_caps(GstCaps* input, GstCaps* output);
  bool has_input_caps(const GstCaps* caps) const;
  /// Whether a meta of the input holds for the output too.
  bool keeps(const GstMeta& meta) const;
  void decide_allocation(GstQuery* query);
  void propose_allocation(GstQuery* query);

  /// The next frame does not follow the last one.
  void forget_history() { sources_.forget_history(); }
  /// That, and the boxes that were held belong to another part of the stream.
  void flush();
  /// Frees what was kept for a source, if the event ends one.
  void notice(GstEvent* event);

  /// Fixes the settings for this frame. One that is dropped needs this too: its boxes may be held.
  void find_regions(GstBuffer* input);
  /// Does that, and returns whether the frame can go on as it is.
  bool begin_frame(GstBuffer* input);
  /// The output for an input that the negotiated pool cannot serve, else null.
  Ref<GstBuffer> own_output(GstBuffer* input);
  /// Starts the negotiated pool if it is new. Frames that go on as they are never need it.
  void need_output_pool();
  /// `output` is `input` for a frame that goes on as it is.
  void finish_frame(GstBuffer* input, GstBuffer* output);
  /// That frame has been pushed.
  void release_input() { processor_->release_input(); }
  /// At the end of the stream.
  void end();

 private:
  void follow_frame_size(GstBuffer* input);
  void set_frame_formats(GstCaps* input, GstCaps* output);
  /// Takes the latest settings, and plans again if need be.
  void update_settings();
  /// For a frame that has outlines, or for one that has none.
  bool changes_nothing(bool without_outlines) const;
  bool upstream_can_spare(GstBuffer* input);
  void warn_of_caveat();
  void filter_frames(GstBuffer* input, GstBuffer* output);
  std::span<const FoundRegions> found() const { return {found_.data(), inputs_.frames.size()}; }

  GstElement* element_;
  const SharedSettings::Use shared_settings_;
  std::shared_ptr<Processor> processor_;
  const Memories& memories_;
  Sources sources_;
  FrameClock clock_;

  Ref<GstCaps> input_caps_;
  Ref<GstCaps> output_caps_;
  Ref<GstCaps> refused_caps_;
  Memory* input_memory_ = nullptr;
  Memory* output_memory_ = nullptr;
  bool changes_format_ = false;
  bool changes_memory_ = false;
  bool downstream_takes_meta_ = false;
  bool output_pool_is_new_ = false;
  guint held_downstream_ = 0;
  guint held_as_announced_ = 0;
  bool has_been_neutral_ = false;
  GstVideoInfo negotiated_{};
  // Larger than negotiated_ while frames come with a crop still to be made.
  VideoFormat input_;
  VideoFormat output_;
  Ref<GstCaps> output_frame_caps_;
  std::optional<PrivatePool> oversized_pool_;

  SharedSettings::Version settings_version_ = 0;
  Settings settings_;
  std::shared_ptr<const FramePlan> plan_;
  std::optional<unsigned> planned_changes_;
  RegionUse planned_use_;
  RegionFinder region_finder_;
  const char* posted_caveat_ = nullptr;
  bool told_of_views_ = false;

  // The buffer that has begun. Those with an entry for each of its frames never shrink.
  Batch inputs_;
  Batch outputs_;
  std::vector<FrameNotes> notes_;
  std::vector<FoundRegions> found_;
};

}  // namespace cufilters::gst
