// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/negotiation/size_limit.h"

#include <vector>

#include "gst/support/errors.h"
#include "gst/support/internal_links.h"
#include "gst/video/video_format.h"

namespace cufilters::gst {
namespace {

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

}  // namespace

void SizeLimitNotice::examine(GstElement* element, GstPad* sink_pad, GstQuery* query) {
  GstCaps* caps = nullptr;
  gst_query_parse_accept_caps(query, &caps);
  if (gst_pad_is_active(sink_pad) == FALSE || gst_caps_is_fixed(caps) == FALSE) return;
  int width = 0;
  int height = 0;
  gst_structure_get_int(gst_caps_get_structure(caps, 0), "width", &width);
  gst_structure_get_int(gst_caps_get_structure(caps, 0), "height", &height);
  try {
    require_size_within_limit(width, height);
    reset();
  } catch (const BadInput& error) {
    if (upstream_has_chosen(sink_pad, caps)) {
      if (!failed_.exchange(true)) post_error(element, error);
    } else if (!warned_.exchange(true)) {
      post_warning(element, error.what());
    }
  }
}

}  // namespace cufilters::gst
