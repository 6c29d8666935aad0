// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <vector>

#include "gst/support/refs.h"

namespace cufilters::gst {

/// The pads on the other side of the element or ghost pad that `pad` belongs to.
inline std::vector<Ref<GstPad>> internal_links_of(GstPad* pad) {
  const std::unique_ptr<GstIterator, decltype(&gst_iterator_free)> links(
      gst_pad_iterate_internal_links(pad), gst_iterator_free);
  std::vector<Ref<GstPad>> pads;
  while (links) {
    GValue item = G_VALUE_INIT;
    const GstIteratorResult result = gst_iterator_next(links.get(), &item);
    if (result == GST_ITERATOR_RESYNC) {
      gst_iterator_resync(links.get());
      pads.clear();
      continue;
    }
    if (result != GST_ITERATOR_OK) break;
    Ref<GstPad> link(static_cast<GstPad*>(g_value_dup_object(&item)));
    g_value_unset(&item);
    if (link) pads.push_back(std::move(link));
  }
  return pads;
}

}  // namespace cufilters::gst
