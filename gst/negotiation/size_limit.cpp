// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/negotiation/size_limit.h"

#include <atomic>
#include <vector>

#include "gst/support/errors.h"
#include "gst/support/internal_links.h"
#include "gst/support/refs.h"
#include "gst/video/video_format.h"

namespace cufilters::gst {
namespace {

/// Upstream tries refused caps again before each later event and frame, but once is enough.
struct Explained {
  std::atomic<bool> in_warning = false;
  std::atomic<bool> in_error = false;

  void forget() {
    in_warning = false;
    in_error = false;
  }
};

/// The nearest source pad that feeds the element or ghost pad of `source`.
Ref<GstPad> source_before(GstPad* source) {
  const std::vector<Ref<GstPad>> links = internal_links_of(source);
  return Ref<GstPad>(links.empty() ? nullptr : gst_pad_get_peer(links.front().get()));
}

/// Otherwise someone only asks, and the stream may well go on.
bool upstream_has_chosen(GstPad* pad, const GstCaps* caps) {
  constexpr int kMostLinks = 64;  // a pipeline may have a loop
  Ref<GstPad> source(gst_pad_get_peer(pad));
  for (int link = 0; source && link < kMostLinks; ++link, source = source_before(source.get())) {
    const Ref<GstCaps> chosen(gst_pad_get_current_caps(source.get()));
    if (chosen && gst_caps_is_equal(chosen.get(), caps) != FALSE) return true;
  }
  return false;
}

void judge(GstElement* element, GstPad* pad, const GstCaps* caps, Explained& explained) {
  const GstStructure* structure = gst_caps_get_structure(caps, 0);
  int width = 0;
  int height = 0;
  gst_structure_get_int(structure, "width", &width);
  gst_structure_get_int(structure, "height", &height);
  try {
    require_size_within_limit(width, height);
    explained.forget();
  } catch (const std::exception& error) {
    if (upstream_has_chosen(pad, caps)) {
      if (!explained.in_error.exchange(true)) post_error(element, error);
    } else if (!explained.in_warning.exchange(true)) {
      post_warning(element, error.what());
    }
  }
}

// The caps event itself never arrives: a queue or a ghost pad asks first, and then refuses it.
GstPadProbeReturn watch(GstPad* pad, GstPadProbeInfo* probe, gpointer data) noexcept {
  Explained& explained = *static_cast<Explained*>(data);
  if (GST_IS_EVENT(probe->data)) {
    if (GST_EVENT_TYPE(probe->data) == GST_EVENT_STREAM_START) explained.forget();
  } else if (GST_QUERY_TYPE(probe->data) == GST_QUERY_ACCEPT_CAPS && gst_pad_is_active(pad)) {
    GstCaps* caps = nullptr;
    gst_query_parse_accept_caps(GST_PAD_PROBE_INFO_QUERY(probe), &caps);
    // A probe runs before GStreamer has made sure that the pad still has its element.
    const Ref<GstElement> element(gst_pad_get_parent_element(pad));
    if (element && gst_caps_is_fixed(caps) != FALSE) {
      guarded(element.get(), [&] { judge(element.get(), pad, caps, explained); });
    }
  }
  return GST_PAD_PROBE_OK;
}

}  // namespace

void explain_size_limit(GstPad* sink_pad) {
  const auto types =
      static_cast<GstPadProbeType>(GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM |
                                   GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM | GST_PAD_PROBE_TYPE_PUSH);
  gst_pad_add_probe(sink_pad, types, watch, new Explained,
                    [](gpointer data) { delete static_cast<Explained*>(data); });
}

}  // namespace cufilters::gst
