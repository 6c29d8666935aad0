// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/element/transform_methods.h"

#include <gst/video/video.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "core/plan/cancellation.h"
#include "gst/element/element_state.h"
#include "gst/negotiation/allocation.h"
#include "gst/negotiation/caps.h"
#include "gst/negotiation/neighbours.h"
#include "gst/negotiation/overlays.h"
#include "gst/support/context_search.h"
#include "gst/support/errors.h"

namespace cufilters::gst {
namespace {

GstBaseTransformClass& parent_class() {
  return *static_cast<GstBaseTransformClass*>(g_type_class_peek(GST_TYPE_BASE_TRANSFORM));
}

GstElement* as_element(GstBaseTransform* self) {
  return GST_ELEMENT_CAST(self);
}

/// Runs body(stream), and returns whether it got through. A stopped element says nothing.
template <typename Body>
gboolean on_stream(GstBaseTransform* self, Body body) noexcept {
  bool is_started = false;
  const gboolean done =
      guarded(as_element(self), [&] { is_started = state_of(self).with_stream(body); });
  return static_cast<gboolean>(done != FALSE && is_started);
}

bool is_flushing(GstPad* pad) {
  GST_OBJECT_LOCK(pad);
  const bool flushing = GST_PAD_IS_FLUSHING(pad);
  GST_OBJECT_UNLOCK(pad);
  return flushing;
}

/// Pipelines stop from the sink backwards. What a stopping element refuses is no fault of the
/// stream, but upstream would post an error for it.
bool output_is_flushing(GstBaseTransform* self) {
  const Ref<GstPad> peer(gst_pad_get_peer(self->srcpad));
  return is_flushing(self->srcpad) || (peer && is_flushing(peer.get()));
}

GstStateChangeReturn change_state(GstElement* element, GstStateChange change) noexcept {
  if (change == GST_STATE_CHANGE_PAUSED_TO_READY) state_of(element).cancellation().request();
  return GST_ELEMENT_CLASS(&parent_class())->change_state(element, change);
}

gboolean start(GstBaseTransform* self) noexcept {
  forget_failure(as_element(self));
  return guarded(as_element(self), [&] { state_of(self).start(); });
}

gboolean stop(GstBaseTransform* self) noexcept {
  return guarded(as_element(self), [&] { state_of(self).stop(); });
}

GstCaps* transform_caps(GstBaseTransform* self, GstPadDirection direction, GstCaps* caps,
                        GstCaps* filter) noexcept {
  Ref<GstCaps> result(gst_caps_new_empty());
  guarded(as_element(self), [&] {
    const ElementState& state = state_of(self);
    const Ref<GstCaps> formats = formats_across(direction, caps, state.filter().conversions);
    result = caps_in_any_memory(formats.get(), filter, state.on_gpu());
  });
  return result.release();
}

GstCaps* fixate_caps(GstBaseTransform* self, GstPadDirection /*direction*/, GstCaps* input,
                     GstCaps* allowed) noexcept {
  Ref<GstCaps> choices(allowed);
  Ref<GstCaps> result(gst_caps_new_empty());
  guarded(as_element(self), [&] {
    const ElementState& state = state_of(self);
    result = choose_output_caps(self->srcpad, input, std::move(choices), state.filter().conversions,
                                state.on_gpu());
  });
  return result.release();
}

gboolean set_caps(GstBaseTransform* self, GstCaps* input, GstCaps* output) noexcept {
  bool taken = false;
  on_stream(self, [&](FilterStream& stream) { taken = stream.set_caps(input, output); });
  return static_cast<gboolean>(taken);
}

gboolean decide_allocation(GstBaseTransform* self, GstQuery* query) noexcept {
  if (on_stream(self, [&](FilterStream& stream) { stream.decide_allocation(query); }) == FALSE) {
    return FALSE;
  }
  return parent_class().decide_allocation(self, query);
}

/// Which of the metas that downstream takes are announced upstream too.
gboolean filter_meta(GstBaseTransform* /*self*/, GstQuery* query, GType api,
                     const GstStructure* /*parameters*/) noexcept {
  GstCaps* caps = nullptr;
  gst_query_parse_allocation(query, &caps, nullptr);
  return static_cast<gboolean>(api == GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE &&
                               names_feature(caps, kOverlayFeature));
}

gboolean propose_allocation(GstBaseTransform* self, GstQuery* decided, GstQuery* query) noexcept {
  if (on_stream(self, [&](FilterStream& stream) { stream.propose_allocation(query); }) == FALSE) {
    return FALSE;
  }
  return decided != nullptr ? parent_class().propose_allocation(self, decided, query) : TRUE;
}

// GStreamer delivers this query to a pad that is stopping, has stopped, or is only half started.
bool answer_allocation_query(GstBaseTransform* self, GstPadDirection direction, GstQuery* query) {
  bool answered = false;
  state_of(self).with_stream([&](const FilterStream& /*stream*/) {
    answered = gst_pad_is_active(self->sinkpad) != FALSE &&
               gst_pad_has_current_caps(self->sinkpad) != FALSE &&
               parent_class().query(self, direction, query) != FALSE;
  });
  return answered;
}

bool answer_context_query(GstBaseTransform* self, GstPadDirection direction, GstQuery* query) {
  const ElementState& state = state_of(self);
  const std::shared_ptr<Processor> processor = state.processor();
  if (processor && processor->answer_context_query(query)) return true;
  // GL elements on both sides must agree, since textures may pass uncopied. So they answer first.
  if (parent_class().query(self, direction, query) != FALSE) return true;
  // NVIDIA's elements ask before ours start, and would each make a context of their own.
  if (!processor) return !is_search_for_context(query) && state.offer_context(query);
  return std::ranges::any_of(processor->memories(), [&](const auto& memory) {
    return memory->answer_context_query(query);
  });
}

bool answer_query(GstBaseTransform* self, GstPadDirection direction, GstQuery* query) {
  switch (GST_QUERY_TYPE(query)) {
    case GST_QUERY_ALLOCATION:
      return answer_allocation_query(self, direction, query);
    case GST_QUERY_CONTEXT:
      return answer_context_query(self, direction, query);
    case GST_QUERY_ACCEPT_CAPS:
      if (direction == GST_PAD_SINK)
        state_of(self).size_limit().examine(as_element(self), self->sinkpad, query);
      break;
    case GST_QUERY_CUSTOM:
      if (answer_neighbour(self->sinkpad, query, state_of(self).on_gpu())) return true;
      break;
    case GST_QUERY_SCHEDULING:
      // Pulled bytes come without caps, and outside the stream lock.
      gst_query_add_scheduling_mode(query, GST_PAD_MODE_PUSH);
      return true;
    default:
      break;
  }
  if (parent_class().query(self, direction, query) == FALSE) return false;
  if (GST_QUERY_TYPE(query) == GST_QUERY_CAPS && direction == GST_PAD_SINK) {
    prefer_usual_caps(query);
    prefer_drawn_overlays(self->sinkpad, query);
  }
  return true;
}

gboolean query(GstBaseTransform* self, GstPadDirection direction, GstQuery* query) noexcept {
  bool answered = false;
  guarded(as_element(self), [&] { answered = answer_query(self, direction, query); });
  return static_cast<gboolean>(answered);
}

void post_final_stats(GstBaseTransform* self) {
  gst_element_post_message(
      as_element(self),
      gst_message_new_element(GST_OBJECT_CAST(self), state_of(self).stats().release()));
}

/// Whether the element itself had no objection to an event.
bool has_taken(GstBaseTransform* self, GstEvent* event) noexcept {
  if (GST_EVENT_TYPE(event) != GST_EVENT_CAPS) return true;
  GstCaps* caps = nullptr;
  gst_event_parse_caps(event, &caps);
  bool taken = false;
  on_stream(self, [&](const FilterStream& stream) { taken = stream.has_input_caps(caps); });
  return taken;
}

gboolean sink_event(GstBaseTransform* self, GstEvent* event) noexcept {
  const GstEventType type = GST_EVENT_TYPE(event);
  if (type == GST_EVENT_STREAM_START) {
    state_of(self).size_limit().reset();
  } else if (type == GST_EVENT_FLUSH_START) {
    state_of(self).cancellation().request();
  } else if (type == GST_EVENT_FLUSH_STOP) {
    state_of(self).cancellation().withdraw();
    forget_failure(as_element(self));
    on_stream(self, [](FilterStream& stream) { stream.flush(); });
  } else if (type == GST_EVENT_EOS) {
    on_stream(self, [&](FilterStream& stream) {
      stream.end();
      post_final_stats(self);
    });
  } else if (GST_EVENT_IS_SERIALIZED(event)) {
    on_stream(self, [&](FilterStream& stream) { stream.notice(event); });
  }
  const Ref<GstEvent> sticky(GST_EVENT_IS_STICKY(event) ? gst_event_ref(event) : nullptr);
  return static_cast<gboolean>(
      parent_class().sink_event(self, event) != FALSE ||
      (sticky && output_is_flushing(self) && has_taken(self, sticky.get())));
}

void before_transform(GstBaseTransform* self, GstBuffer* input) noexcept {
  const GstClockTime time =
      self->segment.format == GST_FORMAT_TIME
          ? gst_segment_to_stream_time(&self->segment, GST_FORMAT_TIME, GST_BUFFER_PTS(input))
          : GST_CLOCK_TIME_NONE;
  if (GST_CLOCK_TIME_IS_VALID(time)) gst_object_sync_values(GST_OBJECT_CAST(self), time);
  if (GST_BUFFER_IS_DISCONT(input)) {
    on_stream(self, [](FilterStream& stream) { stream.forget_history(); });
  }
}

GstFlowReturn submit_input_buffer(GstBaseTransform* self, gboolean is_discont,
                                  GstBuffer* input) noexcept {
  const Ref<GstBuffer> kept(gst_buffer_ref(input));
  const GstFlowReturn flow = parent_class().submit_input_buffer(self, is_discont, input);
  if (flow != GST_BASE_TRANSFORM_FLOW_DROPPED) return flow;
  const gboolean found =
      on_stream(self, [&](FilterStream& stream) { stream.find_regions(kept.get()); });
  return found != FALSE ? flow : GST_FLOW_ERROR;
}

// GstBaseTransform's own passthrough mode has no pool, so a controller that moves a setting through
// 0 would renegotiate each time. Giving the input as the output costs nothing.
GstFlowReturn prepare_output_buffer(GstBaseTransform* self, GstBuffer* input,
                                    GstBuffer** output) noexcept {
  GstFlowReturn flow = GST_FLOW_OK;
  const gboolean prepared = on_stream(self, [&](FilterStream& stream) {
    if (stream.begin_frame(input)) {
      *output = input;
    } else if (Ref<GstBuffer> own = stream.own_output(input)) {
      parent_class().copy_metadata(self, input, own.get());
      *output = own.release();
    } else {
      stream.need_output_pool();
      flow = parent_class().prepare_output_buffer(self, input, output);
      if (flow == GST_FLOW_ERROR) fail_for_output_pool(self);
    }
  });
  return prepared != FALSE ? flow : GST_FLOW_ERROR;
}

GstFlowReturn transform(GstBaseTransform* self, GstBuffer* input, GstBuffer* output) noexcept {
  GstFlowReturn flow = GST_FLOW_ERROR;
  on_stream(self, [&](FilterStream& stream) {
    try {
      stream.finish_frame(input, output);
      flow = GST_FLOW_OK;
    } catch (const Cancelled&) {
      flow = GST_FLOW_FLUSHING;
    }
  });
  return flow;
}

gboolean transform_meta(GstBaseTransform* self, GstBuffer* /*output*/, GstMeta* meta,
                        GstBuffer* /*input*/) noexcept {
  bool holds = false;
  on_stream(self, [&](const FilterStream& stream) { holds = stream.keeps(*meta); });
  return static_cast<gboolean>(holds);
}

GstPadChainFunction base_chain(GstBaseTransform* self) {
  static const GstPadChainFunction function = GST_PAD_CHAINFUNC(self->sinkpad);
  return function;
}

// GstBaseTransform has no method that it always calls once a frame has been pushed.
GstFlowReturn chain(GstPad* pad, GstObject* element, GstBuffer* input) noexcept {
  GstBaseTransform* self = GST_BASE_TRANSFORM_CAST(element);
  if (has_failed(as_element(self))) {
    gst_buffer_unref(input);
    return GST_FLOW_ERROR;
  }
  GstFlowReturn flow = base_chain(self)(pad, element, input);
  if (on_stream(self, [](FilterStream& stream) { stream.release_input(); }) == FALSE) {
    flow = GST_FLOW_ERROR;
  }
  return flow <= GST_FLOW_NOT_NEGOTIATED && output_is_flushing(self) ? GST_FLOW_FLUSHING : flow;
}

}  // namespace

void install_pad_functions(GstBaseTransform* self) {
  base_chain(self);  // remembers the function that is replaced next
  gst_pad_set_chain_function(self->sinkpad, chain);
  gst_pad_set_getrange_function(self->srcpad, nullptr);
}

void install_transform_methods(GstBaseTransformClass& methods) {
  GST_ELEMENT_CLASS(&methods)->change_state = change_state;
  methods.start = start;
  methods.stop = stop;
  methods.transform_caps = transform_caps;
  methods.fixate_caps = fixate_caps;
  methods.set_caps = set_caps;
  methods.decide_allocation = decide_allocation;
  methods.filter_meta = filter_meta;
  methods.propose_allocation = propose_allocation;
  methods.query = query;
  methods.sink_event = sink_event;
  methods.before_transform = before_transform;
  methods.submit_input_buffer = submit_input_buffer;
  methods.prepare_output_buffer = prepare_output_buffer;
  methods.transform = transform;
  methods.transform_meta = transform_meta;
}

}  // namespace cufilters::gst
