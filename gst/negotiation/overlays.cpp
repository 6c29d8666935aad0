// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/negotiation/overlays.h"

#include "gst/video/video_format.h"

namespace cufilters::gst {
namespace {

Ref<GstCaps> those_without_overlays(const GstCaps* caps) {
  const auto is_plain = [](GstCapsFeatures* features, GstStructure*, gpointer) -> gboolean {
    return gst_caps_features_is_any(features) != FALSE ||
           gst_caps_features_contains(features, kOverlayFeature) == FALSE;
  };
  Ref<GstCaps> plain(gst_caps_copy(caps));
  gst_caps_filter_and_map_in_place(plain.get(), is_plain, nullptr);
  return plain;
}

bool links_without_overlays(GstPad* sink_pad) {
  const Ref<GstCaps> own(gst_pad_get_pad_template_caps(sink_pad));
  const Ref<GstCaps> offered(
      gst_pad_peer_query_caps(sink_pad, those_without_overlays(own.get()).get()));
  const Ref<GstCaps> plain = those_without_overlays(offered.get());
  return gst_caps_is_empty(plain.get()) == FALSE &&
         gst_caps_is_empty(Ref<GstCaps>(gst_pad_query_caps(sink_pad, plain.get())).get()) == FALSE;
}

}  // namespace

Ref<GstCaps> with_and_without_overlays(Ref<GstCaps> caps) {
  for (guint index = 0, count = gst_caps_get_size(caps.get()); index < count; ++index) {
    GstCapsFeatures* features = gst_caps_features_copy(gst_caps_get_features(caps.get(), index));
    gst_caps_features_add(features, kOverlayFeature);
    gst_caps_append_structure_full(
        caps.get(), gst_structure_copy(gst_caps_get_structure(caps.get(), index)), features);
  }
  return caps;
}

void prefer_drawn_overlays(GstPad* sink_pad, GstQuery* answered) {
  GstCaps* answer = nullptr;
  gst_query_parse_caps_result(answered, &answer);
  // Before the start the question is only whether pads can link, and upstream may be incomplete.
  if (!names_feature(answer, kOverlayFeature) || gst_pad_is_active(sink_pad) == FALSE ||
      gst_pad_is_linked(sink_pad) == FALSE || !links_without_overlays(sink_pad)) {
    return;
  }
  gst_query_set_caps_result(answered, those_without_overlays(answer).get());
}

}  // namespace cufilters::gst
