// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/negotiation/neighbours.h"

#include <algorithm>

#include "gst/memory/memories.h"
#include "gst/support/internal_links.h"

namespace cufilters::gst {
namespace {

constexpr const char* kQuestion = "cufilters-neighbour";

bool knows_device_memory(GstPad* pad) {
  if (GST_IS_PROXY_PAD(pad)) return false;
  const Ref<GstCaps> caps(gst_pad_get_pad_template_caps(pad));
  return std::ranges::any_of(memory_kinds(), [&](const MemoryKind* kind) {
    return kind != system_memory() && names_feature(caps.get(), kind->feature);
  });
}

// Other elements pass the query on, also to filters behind glupload or cudascale, which need that
// memory. So it names the pad that is to answer.
bool belongs_to_filter(GstPad* pad, bool only_on_gpu) {
  const Ref<GstQuery> query(gst_query_new_custom(
      GST_QUERY_CUSTOM, gst_structure_new(kQuestion, "pad", G_TYPE_POINTER, pad, nullptr)));
  gboolean on_gpu = FALSE;
  return gst_pad_query(pad, query.get()) != FALSE &&
         gst_structure_get_boolean(gst_query_get_structure(query.get()), "on-gpu", &on_gpu) !=
             FALSE &&
         (on_gpu != FALSE || !only_on_gpu);
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): it goes on only downstream.
bool is_followed_by_filter(GstPad* source_pad, bool only_on_gpu) {
  const Ref<GstPad> sink_pad(gst_pad_get_peer(source_pad));
  if (!sink_pad) return false;
  if (knows_device_memory(sink_pad.get())) return belongs_to_filter(sink_pad.get(), only_on_gpu);
  // NOLINTNEXTLINE(misc-no-recursion)
  return std::ranges::any_of(internal_links_of(sink_pad.get()), [&](const Ref<GstPad>& further) {
    return is_followed_by_filter(further.get(), only_on_gpu);
  });
}

bool answer_neighbour(GstPad* sink_pad, GstQuery* query, bool on_gpu) {
  const GstStructure* question = gst_query_get_structure(query);
  gpointer asked = nullptr;
  if (question == nullptr || gst_structure_has_name(question, kQuestion) == FALSE ||
      gst_structure_get(question, "pad", G_TYPE_POINTER, &asked, nullptr) == FALSE ||
      asked != sink_pad) {
    return false;
  }
  gst_structure_set(gst_query_writable_structure(query), "on-gpu", G_TYPE_BOOLEAN,
                    on_gpu ? TRUE : FALSE, nullptr);
  return true;
}

}  // namespace cufilters::gst
