// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/stream/filter_stream.h"

#include <gst/base/gstbasetransform.h>

#include <algorithm>
#include <any>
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

FilterStream::FilterStream(GstElement* element, const FilterDefinition& filter,
                           SharedSettings& settings, std::shared_ptr<Processor> processor,
                           std::shared_ptr<GlSharing> gl_sharing)
    : element_(element),
      filter_(filter),
      shared_settings_(settings.begin_use()),
      processor_(std::move(processor)),
      gl_sharing_(std::move(gl_sharing)),
      region_finder_(element) {}

void FilterStream::set_caps(GstCaps* input, GstCaps* output) {
  set_frame_formats(input, output);
  negotiated_ = input_.info;
  input_caps_.reset(gst_caps_ref(input));
  output_caps_.reset(gst_caps_ref(output));
  changes_format_ = formats_differ(input, output);
  changes_memory_ = memory_of(input) != memory_of(output);
  if (has_woven_views(negotiated_) && !std::exchange(told_of_views_, true)) {
    post_warning(element_,
                 "The frames' two views are woven together, so a window mixes them: use "
                 "side-by-side or top-bottom");
  }
}

bool FilterStream::has_input_caps(const GstCaps* caps) const {
  return input_caps_ && gst_caps_is_equal(input_caps_.get(), caps) != FALSE;
}

void FilterStream::decide_allocation(GstQuery* query) {
  downstream_takes_meta_ = takes_video_meta(query);
  held_downstream_ = frames_held(query);
  choose_output_pool(pool_makers(), query);
  output_pool_is_new_ = true;
}

void FilterStream::propose_allocation(GstQuery* query) {
  update_settings();
  const bool may_choose_nothing = region_settings().confines() && !region_settings().inverted;
  const bool passing = changes_nothing(may_choose_nothing);
  has_been_neutral_ = has_been_neutral_ || passing;
  // Frames that pass uncopied are upstream's, so its pool must allow for those held downstream.
  held_as_announced_ = has_been_neutral_ ? held_downstream_ : 0;
  offer_input_pool(pool_makers(), query, held_as_announced_);
  // They must also come in a layout that downstream can read.
  if (!passing || downstream_takes_meta_) {
    gst_query_add_allocation_meta(query, GST_VIDEO_META_API_TYPE, nullptr);
  }
}

bool FilterStream::begin_frame(GstBuffer* input) {
  follow_frame_size(input);
  update_settings();
  const std::optional<Regions> regions =
      region_finder_.find(region_settings(), input, input_.format);
  processor_->backend().set_regions(regions);
  if (!changes_nothing(regions && regions->rectangles.empty()) || !upstream_can_spare(input))
    return false;
  const VideoBuffer frame(input, input_);
  return downstream_takes_meta_ || memory_of(output_caps_.get()) != kSystemMemory ||
         frame.layout() == default_layout(output_.info);
}

Ref<GstBuffer> FilterStream::oversized_output() {
  return oversized_pool_ ? oversized_pool_->acquire() : nullptr;
}

void FilterStream::need_output_pool() {
  if (output_pool_is_new_) start_output_pool(GST_BASE_TRANSFORM_CAST(element_));
  output_pool_is_new_ = false;
}

void FilterStream::finish_frame(GstBuffer* input, GstBuffer* output) {
  if (output != input) {
    wait_for_gl_sync_point(input);
    processor_->process(VideoBuffer(input, input_), VideoBuffer(output, output_));
    if (memory_of(output_caps_.get()) == kGlMemory) set_gl_sync_point(output);
    const GstVideoMeta* from = gst_buffer_get_video_meta(input);
    GstVideoMeta* to = gst_buffer_get_video_meta(output);
    if (to != nullptr) to->flags = from != nullptr ? from->flags : GST_VIDEO_FRAME_FLAG_NONE;
  }
  processor_->stats()->count_frame();
}

void FilterStream::end() {
  // A kernel's failure must not hide behind a clean end of stream.
  processor_->finish();
  region_finder_.end_stream();
}

bool FilterStream::changes_nothing(bool nothing_chosen) const {
  const Plan& plan = processor_->backend().plan();
  return (plan.changes_nothing() || (nothing_chosen && !plan.remembers())) && !changes_memory_;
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

  const Ref<GstCaps> output = resized(output_caps_.get(), width, height);
  set_frame_formats(resized(input_caps_.get(), width, height).get(), output.get());
  if (width != negotiated_.width || height != negotiated_.height) {
    oversized_pool_.emplace(pool_makers(), output.get());
  }
}

void FilterStream::set_frame_formats(GstCaps* input, GstCaps* output) {
  input_ = video_format_of(input);
  output_ = video_format_of(output);
  oversized_pool_.reset();
  planned_changes_.reset();
  forget_history();
}

void FilterStream::update_settings() {
  if (std::optional<std::any> changed = shared_settings_->snapshot_if_changed(settings_version_)) {
    settings_ = std::any_cast<LiveSettings>(std::move(*changed));
  }
  if (planned_changes_ == settings_.filter_changes) return;
  const Format& output = changes_format_ ? output_.format : input_.format;
  processor_->backend().set_plan(filter_.plan(settings_.filter, input_.format, output));
  planned_changes_ = settings_.filter_changes;
  warn_of_caveat();
}

const RegionSettings& FilterStream::region_settings() const {
  return std::any_cast<const RegionSettings&>(settings_.regions);
}

// Under a controller the plan is made anew for every frame, so each caveat is remembered.
void FilterStream::warn_of_caveat() {
  if (filter_.caveat == nullptr) return;
  const char* caveat = filter_.caveat(settings_.filter, input_.format);
  if (caveat == nullptr || caveat == posted_caveat_) return;
  posted_caveat_ = caveat;
  post_warning(element_, caveat);
}

}  // namespace cufilters::gst
