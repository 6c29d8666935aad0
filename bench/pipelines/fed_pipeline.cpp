// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/pipelines/fed_pipeline.h"

#include <stdexcept>
#include <utility>

#include "bench/pipelines/posted_error.h"

namespace cufilters::bench {
namespace {

void require(bool success, const char* action) {
  if (!success) throw std::runtime_error(std::string("a pipeline could not ") + action);
}

GstPadProbeReturn call_sink(GstPad* /*pad*/, GstPadProbeInfo* probe, gpointer sink) {
  (*static_cast<FedPipeline::Sink*>(sink))(gst_pad_probe_info_get_buffer(probe));
  return GST_PAD_PROBE_OK;
}

}  // namespace

FedPipeline::FedPipeline(const std::string& elements, const std::string& caps, Sink sink,
                         PrepareSink prepare)
    : sink_(std::move(sink)),
      caps_(gst_caps_from_string(caps.c_str())),
      source_pad_(GST_PAD(gst_object_ref_sink(gst_pad_new("src", GST_PAD_SRC)))) {
  const std::string description =
      elements + " ! fakesink name=sink async=false enable-last-sample=false";
  g_autoptr(GError) error = nullptr;
  GstElement* parsed =
      gst_parse_launch_full(description.c_str(), nullptr, GST_PARSE_FLAG_FATAL_ERRORS, &error);
  if (parsed == nullptr) throw std::runtime_error(error->message);
  pipeline_.reset(GST_ELEMENT(gst_object_ref_sink(parsed)));

  const Ref<GstPad> first(gst_bin_find_unlinked_pad(GST_BIN(parsed), GST_PAD_SINK));
  require(gst_pad_link(source_pad_.get(), first.get()) == GST_PAD_LINK_OK, "be linked");
  const Ref<GstElement> fakesink(gst_bin_get_by_name(GST_BIN(parsed), "sink"));
  const Ref<GstPad> last(gst_element_get_static_pad(fakesink.get(), "sink"));
  gst_pad_add_probe(last.get(), GST_PAD_PROBE_TYPE_BUFFER, call_sink, &sink_, nullptr);
  if (prepare != nullptr) prepare(last.get());
  play();
  begin_stream();
}

GstBufferPool* FedPipeline::offered_pool() {
  if (pool_) return pool_.get();
  const Ref<GstQuery> query(gst_query_new_allocation(caps_.get(), TRUE));
  require(gst_pad_peer_query(source_pad_.get(), query.get()) != FALSE &&
              gst_query_get_n_allocation_pools(query.get()) > 0,
          "offer a pool");
  GstBufferPool* pool = nullptr;
  gst_query_parse_nth_allocation_pool(query.get(), 0, &pool, nullptr, nullptr, nullptr);
  pool_.reset(pool);
  require(pool != nullptr && gst_buffer_pool_set_active(pool, TRUE) != FALSE, "start its pool");
  return pool;
}

void FedPipeline::push(Ref<GstBuffer> buffer) {
  if (gst_pad_push(source_pad_.get(), buffer.release()) == GST_FLOW_OK) return;
  check();
  require(false, "take a frame");
}

void FedPipeline::check() const {
  throw_posted_error(pipeline_.get());
}

void FedPipeline::play() {
  const GstStateChangeReturn change = gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING);
  check();
  require(change != GST_STATE_CHANGE_FAILURE, "start");
}

void FedPipeline::begin_stream() {
  GstSegment segment;
  gst_segment_init(&segment, GST_FORMAT_TIME);
  gst_pad_set_active(source_pad_.get(), TRUE);
  gst_pad_push_event(source_pad_.get(), gst_event_new_stream_start("bench"));
  gst_pad_push_event(source_pad_.get(), gst_event_new_caps(caps_.get()));
  gst_pad_push_event(source_pad_.get(), gst_event_new_segment(&segment));
}

void FedPipeline::Stop::operator()(GstElement* pipeline) const {
  gst_element_set_state(pipeline, GST_STATE_NULL);
  gst_object_unref(pipeline);
}

void FedPipeline::Stop::operator()(GstBufferPool* pool) const {
  gst_buffer_pool_set_active(pool, FALSE);
  gst_object_unref(pool);
}

}  // namespace cufilters::bench
