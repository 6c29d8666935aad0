// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/size_limit.h"

#include <atomic>

#include "gst/errors.h"
#include "gst/video_format.h"

namespace cufilters::gst {
namespace {

/// Upstream tries refused caps again before each later event and frame, but one error is enough.
using Explained = std::atomic<bool>;

void judge(GstElement* element, const GstCaps* caps, Explained& explained) {
  const GstStructure* structure = gst_caps_get_structure(caps, 0);
  int width = 0;
  int height = 0;
  gst_structure_get_int(structure, "width", &width);
  gst_structure_get_int(structure, "height", &height);
  try {
    require_size_within_limit(width, height);
    explained = false;
  } catch (const std::exception& error) {
    if (!explained.exchange(true)) post_error(element, error);
  }
}

// The caps event itself never arrives: a queue or a ghost pad asks first, and then refuses it.
GstPadProbeReturn watch(GstPad* pad, GstPadProbeInfo* probe, gpointer data) {
  Explained& explained = *static_cast<Explained*>(data);
  if (GST_IS_EVENT(probe->data)) {
    if (GST_EVENT_TYPE(probe->data) == GST_EVENT_STREAM_START) explained = false;
  } else if (GST_QUERY_TYPE(probe->data) == GST_QUERY_ACCEPT_CAPS && gst_pad_is_active(pad)) {
    GstCaps* caps = nullptr;
    gst_query_parse_accept_caps(GST_PAD_PROBE_INFO_QUERY(probe), &caps);
    if (gst_caps_is_fixed(caps) != FALSE) judge(GST_PAD_PARENT(pad), caps, explained);
  }
  return GST_PAD_PROBE_OK;
}

}  // namespace

void explain_size_limit(GstPad* sink_pad) {
  const auto types =
      static_cast<GstPadProbeType>(GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM |
                                   GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM | GST_PAD_PROBE_TYPE_PUSH);
  gst_pad_add_probe(sink_pad, types, watch, new Explained(false),
                    [](gpointer data) { delete static_cast<Explained*>(data); });
}

}  // namespace cufilters::gst
