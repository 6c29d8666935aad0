// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/transform_methods.h"

#include <memory>
#include <utility>

#include "gst/allocation.h"
#include "gst/element_state.h"
#include "gst/errors.h"
#include "gst/gl/gl_memory.h"
#include "gst/negotiation.h"

namespace cufilters::gst {
namespace {

GstBaseTransformClass& parent_class() {
  return *static_cast<GstBaseTransformClass*>(g_type_class_peek(GST_TYPE_BASE_TRANSFORM));
}

GstElement* as_element(GstBaseTransform* self) {
  return GST_ELEMENT_CAST(self);
}

FilterStream& stream_of(GstBaseTransform* self) {
  return state_of(self).stream();
}

gboolean start(GstBaseTransform* self) {
  forget_failure(as_element(self));
  return guarded(as_element(self), [&] { state_of(self).start(); });
}

gboolean stop(GstBaseTransform* self) {
  return guarded(as_element(self), [&] { state_of(self).stop(); });
}

GstCaps* transform_caps(GstBaseTransform* self, GstPadDirection direction, GstCaps* caps,
                        GstCaps* filter) {
  Ref<GstCaps> result(gst_caps_new_empty());
  guarded(as_element(self), [&] {
    const ElementState& state = state_of(self);
    const Ref<GstCaps> formats = formats_across(direction, caps, state.filter().format_change);
    result = caps_in_any_memory(formats.get(), filter, state.takes_cuda_memory());
  });
  return result.release();
}

GstCaps* fixate_caps(GstBaseTransform* self, GstPadDirection /*direction*/, GstCaps* input,
                     GstCaps* allowed) {
  const ElementState& state = state_of(self);
  return choose_output_caps(self->srcpad, input, Ref<GstCaps>(allowed),
                            state.filter().format_change, state.takes_cuda_memory())
      .release();
}

gboolean set_caps(GstBaseTransform* self, GstCaps* input, GstCaps* output) {
  return guarded(as_element(self), [&] { stream_of(self).set_caps(input, output); });
}

gboolean decide_allocation(GstBaseTransform* self, GstQuery* query) {
  if (guarded(as_element(self), [&] { stream_of(self).decide_allocation(query); }) == FALSE) {
    return FALSE;
  }
  return parent_class().decide_allocation(self, query);
}

gboolean propose_allocation(GstBaseTransform* self, GstQuery* /*decided*/, GstQuery* query) {
  return guarded(as_element(self), [&] { stream_of(self).propose_allocation(query); });
}

bool answer_context_query(GstBaseTransform* self, GstPadDirection direction, GstQuery* query) {
  const std::shared_ptr<Processor> processor = state_of(self).processor();
  if (processor && processor->answer_context_query(query)) return true;
  // GL elements on both sides must agree, since textures may pass uncopied. So they answer first.
  if (parent_class().query(self, direction, query) != FALSE) return true;
  const std::shared_ptr<GlSharing> gl = state_of(self).gl_sharing();
  return gl && gl->answer_context_query(query);
}

gboolean query(GstBaseTransform* self, GstPadDirection direction, GstQuery* query) {
  if (GST_QUERY_TYPE(query) == GST_QUERY_CONTEXT)
    return answer_context_query(self, direction, query);
  return parent_class().query(self, direction, query);
}

void post_final_stats(GstBaseTransform* self) {
  // A kernel's failure must not hide behind a clean end of stream.
  stream_of(self).processor().finish();
  gst_element_post_message(
      as_element(self),
      gst_message_new_element(GST_OBJECT_CAST(self), state_of(self).stats().release()));
}

gboolean sink_event(GstBaseTransform* self, GstEvent* event) {
  if (GST_EVENT_TYPE(event) == GST_EVENT_FLUSH_STOP) forget_failure(as_element(self));
  guarded(as_element(self), [&] {
    if (GST_EVENT_TYPE(event) == GST_EVENT_FLUSH_STOP) stream_of(self).forget_history();
    if (GST_EVENT_TYPE(event) == GST_EVENT_EOS) post_final_stats(self);
  });
  return parent_class().sink_event(self, event);
}

void before_transform(GstBaseTransform* self, GstBuffer* input) {
  const GstClockTime time =
      self->segment.format == GST_FORMAT_TIME
          ? gst_segment_to_stream_time(&self->segment, GST_FORMAT_TIME, GST_BUFFER_PTS(input))
          : GST_CLOCK_TIME_NONE;
  if (GST_CLOCK_TIME_IS_VALID(time)) gst_object_sync_values(GST_OBJECT_CAST(self), time);
  if (GST_BUFFER_IS_DISCONT(input)) stream_of(self).forget_history();
}

// GstBaseTransform's own passthrough mode has no pool, so a controller that moves a setting through
// 0 would renegotiate each time. Giving the input as the output costs nothing.
GstFlowReturn prepare_output_buffer(GstBaseTransform* self, GstBuffer* input, GstBuffer** output) {
  GstFlowReturn flow = GST_FLOW_OK;
  const gboolean prepared = guarded(as_element(self), [&] {
    FilterStream& stream = stream_of(self);
    if (stream.begin_frame(input)) {
      *output = input;
    } else if (Ref<GstBuffer> oversized = stream.oversized_output()) {
      parent_class().copy_metadata(self, input, oversized.get());
      *output = oversized.release();
    } else {
      stream.need_output_pool();
      flow = parent_class().prepare_output_buffer(self, input, output);
      if (flow == GST_FLOW_ERROR) fail_for_output_pool(self);
    }
  });
  return prepared != FALSE ? flow : GST_FLOW_ERROR;
}

GstFlowReturn transform(GstBaseTransform* self, GstBuffer* input, GstBuffer* output) {
  const gboolean done =
      guarded(as_element(self), [&] { stream_of(self).finish_frame(input, output); });
  return done != FALSE ? GST_FLOW_OK : GST_FLOW_ERROR;
}

// Geometry stays, so only a change of format can void a meta. Those about memory never get here.
gboolean transform_meta(GstBaseTransform* self, GstBuffer* /*output*/, GstMeta* meta,
                        GstBuffer* /*input*/) {
  // This one is about memory too, but lacks the tag.
  if (is_gl_sync_meta(*meta)) return FALSE;
  const GQuark colorspace = g_quark_from_static_string(GST_META_TAG_VIDEO_COLORSPACE_STR);
  return static_cast<gboolean>(!stream_of(self).changes_format() ||
                               gst_meta_api_type_has_tag(meta->info->api, colorspace) == FALSE);
}

GstPadChainFunction base_chain(GstBaseTransform* self) {
  static const GstPadChainFunction function = GST_PAD_CHAINFUNC(self->sinkpad);
  return function;
}

// GstBaseTransform has no method that it always calls once a frame has been pushed.
GstFlowReturn chain(GstPad* pad, GstObject* element, GstBuffer* input) {
  GstBaseTransform* self = GST_BASE_TRANSFORM_CAST(element);
  if (has_failed(as_element(self))) {
    gst_buffer_unref(input);
    return GST_FLOW_ERROR;
  }
  const GstFlowReturn flow = base_chain(self)(pad, element, input);
  const gboolean released =
      guarded(as_element(self), [&] { stream_of(self).processor().release_input(); });
  return released != FALSE ? flow : GST_FLOW_ERROR;
}

}  // namespace

void install_chain_function(GstBaseTransform* self) {
  base_chain(self);
  gst_pad_set_chain_function(self->sinkpad, chain);
}

void install_transform_methods(GstBaseTransformClass& methods) {
  methods.start = start;
  methods.stop = stop;
  methods.transform_caps = transform_caps;
  methods.fixate_caps = fixate_caps;
  methods.set_caps = set_caps;
  methods.decide_allocation = decide_allocation;
  methods.propose_allocation = propose_allocation;
  methods.query = query;
  methods.sink_event = sink_event;
  methods.before_transform = before_transform;
  methods.prepare_output_buffer = prepare_output_buffer;
  methods.transform = transform;
  methods.transform_meta = transform_meta;
}

}  // namespace cufilters::gst
