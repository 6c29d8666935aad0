// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/stream/filter_stream.h"

#include <gst/base/gstbasetransform.h>

#include <algorithm>
#include <utility>

#include "gst/negotiation/caps.h"
#include "gst/support/errors.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {
namespace {

Ref<GstCaps> resized(const GstCaps* caps, int width, int height) {
  Ref<GstCaps> copy(gst_caps_copy(caps));
  gst_caps_set_simple(copy.get(), "width", G_TYPE_INT, width, "height", G_TYPE_INT, height,
                      nullptr);
  return copy;
}

}  // namespace

FilterStream::FilterStream(GstElement* element, const Filter& filter, SharedSettings& settings,
                           std::shared_ptr<Processor> processor)
    : element_(element),
      shared_settings_(settings.begin_use()),
      processor_(std::move(processor)),
      memories_(processor_->memories()),
      sources_([this] { processor_->finish(); }),
      settings_(filter),
      region_finder_(element, filter.region_defaults.must_hide) {}

bool FilterStream::set_caps(GstCaps* input, GstCaps* output) {
  if (refused_caps_ && gst_caps_is_equal(refused_caps_.get(), input) != FALSE) return false;
  try {
    input_memory_ = &memories_.of(input);
    output_memory_ = &memories_.of(output);
    set_frame_formats(input, output);
  } catch (const BadInput&) {
    refused_caps_.reset(gst_caps_ref(input));
    throw;
  }
  refused_caps_.reset();
  negotiated_ = input_.info;
  input_caps_.reset(gst_caps_ref(input));
  output_caps_.reset(gst_caps_ref(output));
  changes_format_ = formats_differ(input, output);
  changes_memory_ = &kind_of(input) != &kind_of(output);
  if (has_woven_views(negotiated_) && !std::exchange(told_of_views_, true)) {
    post_warning(element_,
                 "The frames' two views are woven together, so a window mixes them: use "
                 "side-by-side or top-bottom");
  }
  return true;
}

bool FilterStream::has_input_caps(const GstCaps* caps) const {
  return input_caps_ && gst_caps_is_equal(input_caps_.get(), caps) != FALSE;
}

// Geometry stays, so only a change of format can void a meta. Those with the memory tag never get
// here.
bool FilterStream::keeps(const GstMeta& meta) const {
  if (std::ranges::any_of(memories_, [&](const auto& memory) { return memory->owns(meta); }))
    return false;
  const GQuark colorspace = g_quark_from_static_string(GST_META_TAG_VIDEO_COLORSPACE_STR);
  return !changes_format_ || gst_meta_api_type_has_tag(meta.info->api, colorspace) == FALSE;
}

void FilterStream::decide_allocation(GstQuery* query) {
  downstream_takes_meta_ = takes_video_meta(query);
  held_downstream_ = frames_held(query);
  choose_output_pool(memories_, query);
  output_pool_is_new_ = true;
}

void FilterStream::propose_allocation(GstQuery* query) {
  update_settings();
  const bool passing = changes_nothing(true);
  has_been_neutral_ = has_been_neutral_ || passing;
  // Frames that pass uncopied are upstream's, so its pool must allow for those held downstream.
  held_as_announced_ = has_been_neutral_ ? held_downstream_ : 0;
  offer_input_pool(memories_, query, held_as_announced_);
  // They must also come in a layout that downstream can read.
  if (!passing || downstream_takes_meta_) {
    gst_query_add_allocation_meta(query, GST_VIDEO_META_API_TYPE, nullptr);
  }
}

void FilterStream::flush() {
  forget_history();
  sources_.drop_held_boxes();
}

void FilterStream::notice(GstEvent* event) {
  if (const std::optional<unsigned> pad = ended_pad(event)) sources_.free_pad(*pad);
}

void FilterStream::find_regions(GstBuffer* input) {
  follow_frame_size(input);
  update_settings();
  input_memory_->list_frames(input, input_, inputs_);
  read_notes(input, inputs_, notes_);
  found_.resize(notes_.size());

  const GstClockTime running =
      FrameClock::running_time_of(input, GST_BASE_TRANSFORM_CAST(element_)->segment);
  const std::chrono::nanoseconds now = clock_.time_of(input, running, input_.info);
  for (std::size_t place = 0; place < inputs_.frames.size(); ++place) {
    FrameNotes& notes = notes_[place];
    if (!GST_CLOCK_TIME_IS_VALID(notes.time)) notes.time = running;
    region_finder_.find(settings_.regions, inputs_.frames[place], notes,
                        sources_.see(notes, now).tracking, found_[place]);
  }
  sources_.free_unseen(now);
}

bool FilterStream::begin_frame(GstBuffer* input) {
  find_regions(input);
  const bool without_outlines = std::ranges::all_of(
      found(), [](const FoundRegions& frame) { return frame.regions.outlines.empty(); });
  if (!changes_nothing(without_outlines) || !upstream_can_spare(input)) return false;
  return downstream_takes_meta_ || &kind_of(output_caps_.get()) != system_memory() ||
         inputs_.frames.front().layout() == default_layout(output_.info);
}

Ref<GstBuffer> FilterStream::own_output(GstBuffer* input) {
  GstCaps* caps = output_frame_caps_.get();
  Ref<GstBuffer> output = output_memory_->make_output(input, caps, changes_format_);
  const bool is_oversized =
      input_.info.width != negotiated_.width || input_.info.height != negotiated_.height;
  if (output || !is_oversized) return output;
  if (!oversized_pool_) oversized_pool_.emplace(memories_, caps);
  return oversized_pool_->acquire();
}

void FilterStream::need_output_pool() {
  if (output_pool_is_new_) start_output_pool(GST_BASE_TRANSFORM_CAST(element_));
  output_pool_is_new_ = false;
}

void FilterStream::finish_frame(GstBuffer* input, GstBuffer* output) {
  if (output == input) {
    input_memory_->pass_on(input);
  } else {
    filter_frames(input, output);
  }
  for (const FoundRegions& frame : found()) processor_->stats()->count_frame(frame.detections);
}

void FilterStream::filter_frames(GstBuffer* input, GstBuffer* output) {
  for (const std::unique_ptr<Memory>& memory : memories_) memory->await_producer(input);
  output_memory_->list_frames(output, output_, outputs_);
  for (std::size_t place = 0; place < inputs_.frames.size(); ++place) {
    const VideoBuffer& frame = inputs_.frames[place];
    History& history = sources_.at(notes_[place].source).history;
    processor_->process({plan_, history, frame.scan(), found_[place].regions}, frame,
                        outputs_.frames.at(place));
  }
  output_memory_->signal_consumer(output);
  const GstVideoMeta* from = gst_buffer_get_video_meta(input);
  GstVideoMeta* to = gst_buffer_get_video_meta(output);
  if (to != nullptr) to->flags = from != nullptr ? from->flags : GST_VIDEO_FRAME_FLAG_NONE;
}

void FilterStream::end() {
  // A kernel's failure must not hide behind a clean end of stream.
  processor_->finish();
  region_finder_.end_stream();
}

bool FilterStream::changes_nothing(bool without_outlines) const {
  const bool nothing_chosen = without_outlines && planned_use_.keeps_to_outlines();
  return (plan_->changes_nothing() ||
          (nothing_chosen && !plan_->remembers() && !changes_format_)) &&
         !changes_memory_;
}

// A pool of fixed size would run dry, so its frames are copied until upstream has asked again.
bool FilterStream::upstream_can_spare(GstBuffer* input) {
  if (input->pool == nullptr || held_as_announced_ >= held_downstream_) return true;
  if (!std::exchange(has_been_neutral_, true)) {
    gst_base_transform_reconfigure_sink(GST_BASE_TRANSFORM_CAST(element_));
  }
  return false;
}

// With a crop meta the caps give the cropped size. The frame is filtered whole, and keeps the meta.
void FilterStream::follow_frame_size(GstBuffer* input) {
  int width = negotiated_.width;
  int height = negotiated_.height;
  const GstVideoMeta* meta = gst_buffer_get_video_meta(input);
  if (meta != nullptr && gst_buffer_get_video_crop_meta(input) != nullptr) {
    width = std::max(width, static_cast<int>(meta->width));
    height = std::max(height, static_cast<int>(meta->height));
  }
  if (width == input_.info.width && height == input_.info.height) return;

  set_frame_formats(resized(input_caps_.get(), width, height).get(),
                    resized(output_caps_.get(), width, height).get());
}

void FilterStream::set_frame_formats(GstCaps* input, GstCaps* output) {
  input_ = video_format_of(input);
  output_ = video_format_of(output);
  output_frame_caps_.reset(gst_caps_ref(output));
  oversized_pool_.reset();
  planned_changes_.reset();
  forget_history();
}

void FilterStream::update_settings() {
  shared_settings_->update(settings_, settings_version_);
  const RegionUse use = settings_.regions.use();
  if (planned_changes_ == settings_.plan_changes && planned_use_ == use) return;
  const auto plan_picture = [&](const Format& format, const Format& output) {
    return settings_.filter->plan(settings_.own, format, output, use);
  };
  plan_ = std::make_shared<FramePlan>(
      plan_picture, input_.picture, changes_format_ ? output_.picture : input_.picture,
      FramePlan::Options{GST_VIDEO_INFO_IS_INTERLACED(&input_.info), use});
  planned_use_ = use;
  planned_changes_ = settings_.plan_changes;
  if (plan_->changes_nothing()) forget_history();
  warn_of_caveat();
}

// Under a controller the plan is made anew for every frame, so each caveat is remembered.
void FilterStream::warn_of_caveat() {
  const char* caveat = settings_.filter->caveat(settings_.own, output_.picture);
  if (caveat == nullptr || caveat == posted_caveat_) return;
  posted_caveat_ = caveat;
  post_warning(element_, caveat);
}

}  // namespace cufilters::gst
