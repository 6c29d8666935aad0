// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/harness.h"

#include <utility>

namespace cufilters::test {

Harness::Harness(const std::string& description, Hardware hardware, Context context)
    : Bin(parse_bin(description), hardware, context) {
  // GstHarness would abort the program.
  if (gst_element_set_state(root(), GST_STATE_PAUSED) == GST_STATE_CHANGE_FAILURE) {
    fail(description + " did not start");
  }
  harness_.reset(gst_harness_new_with_element(root(), "sink", "src"));
}

void Harness::set_input_caps(const std::string& caps) {
  if (std::exchange(input_caps_, caps) == caps) return;
  gst_harness_set_src_caps(harness_.get(), parse_caps(caps).release());
}

void Harness::require_output_caps(const std::string& caps) {
  gst_harness_set_sink_caps(harness_.get(), parse_caps(caps).release());
}

void Harness::accept_video_meta() {
  gst_harness_add_propose_allocation_meta(harness_.get(), GST_VIDEO_META_API_TYPE, nullptr);
}

Owned<GstCaps> Harness::output_caps() const {
  return Owned<GstCaps>(gst_pad_get_current_caps(harness_->sinkpad));
}

Owned<GstQuery> Harness::propose_allocation() {
  Owned<GstQuery> query(gst_query_new_allocation(parse_caps(input_caps_).get(), TRUE));
  if (gst_pad_peer_query(harness_->srcpad, query.get()) == FALSE)
    fail("the allocation query failed");
  return query;
}

void Harness::send(GstEvent* event) {
  const std::string name = GST_EVENT_TYPE_NAME(event);
  if (gst_harness_push_event(harness_.get(), event) == FALSE)
    fail("the event " + name + " was refused");
}

void Harness::send_segment() {
  GstSegment segment;
  gst_segment_init(&segment, GST_FORMAT_TIME);
  send(gst_event_new_segment(&segment));
}

GstFlowReturn Harness::push(Buffer buffer) {
  return gst_harness_push(harness_.get(), buffer.release());
}

Buffer Harness::process(Buffer buffer) {
  const GstFlowReturn flow = push(std::move(buffer));
  if (flow != GST_FLOW_OK) fail(std::string("the push returned ") + gst_flow_get_name(flow));
  Buffer output(gst_harness_pull(harness_.get()));
  if (!output) fail("no frame came out");
  return output;
}

Buffer Harness::process(const Picture& picture) {
  set_input(picture.info);
  return process(buffer_of(picture));
}

Picture Harness::result_of(const Picture& picture) {
  return picture_of(process(picture), picture.info);
}

}  // namespace cufilters::test
