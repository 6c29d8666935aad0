// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/filter_stream.h"

#include <algorithm>
#include <utility>

#include "gst/video_buffer.h"

namespace cufilters::gst {

FilterStream::FilterStream(const FilterDefinition& filter, const SharedSettings& settings,
                           std::shared_ptr<Processor> processor)
    : filter_(filter), settings_(settings), processor_(std::move(processor)) {}

void FilterStream::set_caps(GstCaps* input, GstCaps* output) {
  video_ = negotiated_ = video_format_of(input);
  output_caps_.reset(gst_caps_ref(output));
  changes_memory_ = names_feature(input, kCudaMemory) != names_feature(output, kCudaMemory);
  oversized_pool_.reset();
  planned_version_.reset();
  forget_history();
}

void FilterStream::decide_allocation(GstQuery* query) {
  downstream_takes_meta_ = takes_video_meta(query);
  choose_output_pool(*processor_, query);
}

void FilterStream::propose_allocation(GstQuery* query) {
  update_plan();
  offer_input_pool(*processor_, query);
  // Frames that are to pass uncopied must come in a layout that downstream can read.
  const bool passing = processor_->backend().plan().changes_nothing() && !changes_memory_;
  if (!passing || downstream_takes_meta_) {
    gst_query_add_allocation_meta(query, GST_VIDEO_META_API_TYPE, nullptr);
  }
}

bool FilterStream::begin_frame(GstBuffer* input) {
  follow_frame_size(input);
  update_plan();
  const VideoBuffer frame(input, video_);
  if (!processor_->backend().plan().changes_nothing() || changes_memory_) return false;
  return downstream_takes_meta_ || names_feature(output_caps_.get(), kCudaMemory) ||
         frame.layout() == default_layout(video_.info);
}

Ref<GstBuffer> FilterStream::oversized_output() {
  return oversized_pool_ ? oversized_pool_->acquire() : nullptr;
}

void FilterStream::finish_frame(GstBuffer* input, GstBuffer* output) {
  if (output != input) {
    processor_->process(VideoBuffer(input, video_), VideoBuffer(output, video_));
    const GstVideoMeta* from = gst_buffer_get_video_meta(input);
    GstVideoMeta* to = gst_buffer_get_video_meta(output);
    if (to != nullptr) to->flags = from != nullptr ? from->flags : GST_VIDEO_FRAME_FLAG_NONE;
  }
  processor_->stats()->count_frame();
}

// With a crop meta the caps give the cropped size. The frame is filtered whole, and keeps the meta.
void FilterStream::follow_frame_size(GstBuffer* input) {
  int width = negotiated_.info.width;
  int height = negotiated_.info.height;
  const GstVideoMeta* meta = gst_buffer_get_video_meta(input);
  if (meta != nullptr && gst_buffer_get_video_crop_meta(input) != nullptr) {
    width = std::max(width, static_cast<int>(meta->width));
    height = std::max(height, static_cast<int>(meta->height));
  }
  if (width == video_.info.width && height == video_.info.height) return;

  const Ref<GstCaps> caps(gst_caps_copy(output_caps_.get()));
  gst_caps_set_simple(caps.get(), "width", G_TYPE_INT, width, "height", G_TYPE_INT, height,
                      nullptr);
  video_ = video_format_of(caps.get());
  planned_version_.reset();
  forget_history();
  oversized_pool_.reset();
  if (video_.format != negotiated_.format) oversized_pool_.emplace(*processor_, caps.get());
}

void FilterStream::update_plan() {
  const unsigned version = settings_.version();
  if (planned_version_ == version) return;
  processor_->backend().set_plan(filter_.plan(settings_.snapshot(), video_.format));
  planned_version_ = version;
}

}  // namespace cufilters::gst
