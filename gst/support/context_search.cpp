// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/support/context_search.h"

#include <gst/base/gstbasetransform.h>

#include "gst/support/refs.h"

namespace cufilters::gst {
namespace {

constexpr const char* kSearchMark = "cufilters-search";

}  // namespace

bool search_for_context(GstElement* element, const char* type,
                        const std::function<bool(GstContext*)>& adopt) {
  const auto adopt_own = [&] {
    const Ref<GstContext> own(gst_element_get_context(element, type));
    return own && adopt(own.get());
  };
  const auto adopt_from_peer = [&](GstPad* pad) {
    const Ref<GstQuery> query(gst_query_new_context(type));
    gst_structure_set(gst_query_writable_structure(query.get()), kSearchMark, G_TYPE_BOOLEAN, TRUE,
                      nullptr);
    if (gst_pad_peer_query(pad, query.get()) == FALSE) return false;
    GstContext* offered = nullptr;
    gst_query_parse_context(query.get(), &offered);
    return offered != nullptr && adopt(offered);
  };

  if (adopt_own() || adopt_from_peer(GST_BASE_TRANSFORM_SRC_PAD(element)) ||
      adopt_from_peer(GST_BASE_TRANSFORM_SINK_PAD(element))) {
    return true;
  }
  gst_element_post_message(element, gst_message_new_need_context(GST_OBJECT_CAST(element), type));
  return adopt_own();
}

bool is_search_for_context(GstQuery* query) {
  return gst_structure_has_field(gst_query_get_structure(query), kSearchMark) != FALSE;
}

}  // namespace cufilters::gst
