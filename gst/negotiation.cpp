// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/negotiation.h"

#include <utility>

#include "gst/video_format.h"

namespace cufilters::gst {
namespace {

constexpr const char* kNeighbourQuery = "cufilters-gpu-filter-follows";

Ref<GstCaps> in_memory(const GstCaps* caps, const char* feature) {
  Ref<GstCaps> copy(gst_caps_copy(caps));
  gst_caps_set_features_simple(copy.get(), gst_caps_features_new(feature, nullptr));
  return copy;
}

Ref<GstCaps> intersection(GstCaps* preferred, GstCaps* other) {
  return Ref<GstCaps>(gst_caps_intersect_full(preferred, other, GST_CAPS_INTERSECT_FIRST));
}

bool gpu_filter_follows(GstPad* source_pad) {
  const Ref<GstQuery> query(
      gst_query_new_custom(GST_QUERY_CUSTOM, gst_structure_new_empty(kNeighbourQuery)));
  return gst_pad_peer_query(source_pad, query.get()) != FALSE;
}

const char* choose_memory(GstPad* source_pad, const GstCaps* allowed) {
  if (!names_feature(allowed, kCudaMemory)) return kSystemMemory;
  if (!names_feature(allowed, kSystemMemory)) return kCudaMemory;
  // A sink that takes anything would not expect CUDAMemory's row pitch.
  const Ref<GstCaps> downstream(gst_pad_peer_query_caps(source_pad, nullptr));
  if (!names_feature(downstream.get(), kCudaMemory)) return kSystemMemory;
  // Mirrored memory stays on the device too, and spares the host a wait at every element.
  return gpu_filter_follows(source_pad) ? kSystemMemory : kCudaMemory;
}

/// Each of the wishes is fixed. The result is empty if none is allowed.
Ref<GstCaps> first_allowed(GstPad* source_pad, const GstCaps* wishes, GstCaps* allowed) {
  for (guint index = 0; index < gst_caps_get_size(wishes); ++index) {
    Ref<GstCaps> wish(gst_caps_copy_nth(wishes, index));
    Ref<GstCaps> candidates = intersection(allowed, wish.get());
    if (gst_caps_is_empty(candidates.get()) != FALSE) continue;
    // Fixating would invent values for fields that the input leaves out.
    if (gst_pad_peer_query_accept_caps(source_pad, wish.get()) != FALSE) return wish;
    return Ref<GstCaps>(gst_caps_fixate(candidates.release()));
  }
  return Ref<GstCaps>(gst_caps_new_empty());
}

}  // namespace

Ref<GstCaps> formats_across(GstPadDirection pad, const GstCaps* caps, const FormatChange* change) {
  Ref<GstCaps> unchanged(gst_caps_copy(caps));
  if (change == nullptr) return unchanged;
  Ref<GstCaps> changed = pad == GST_PAD_SINK ? change->outputs_for(caps) : change->inputs_for(caps);
  return Ref<GstCaps>(gst_caps_merge(unchanged.release(), changed.release()));
}

Ref<GstCaps> caps_in_any_memory(const GstCaps* caps, GstCaps* filter, bool with_cuda_memory) {
  Ref<GstCaps> offer = in_memory(caps, kSystemMemory);
  if (with_cuda_memory) {
    offer.reset(gst_caps_merge(in_memory(caps, kCudaMemory).release(), offer.release()));
  }
  return filter != nullptr ? intersection(filter, offer.get()) : std::move(offer);
}

Ref<GstCaps> choose_output_caps(GstPad* source_pad, const GstCaps* input, Ref<GstCaps> allowed,
                                const FormatChange* change) {
  const Ref<GstCaps> same_format = caps_in_any_memory(input, allowed.get(), true);
  if (change != nullptr && gst_caps_is_empty(same_format.get()) != FALSE) {
    return first_allowed(source_pad, change->outputs_for(input).get(), allowed.get());
  }
  const char* memory = choose_memory(source_pad, same_format.get());
  return first_allowed(source_pad, in_memory(input, memory).get(), allowed.get());
}

bool formats_differ(const GstCaps* input, const GstCaps* output) {
  return gst_structure_can_intersect(gst_caps_get_structure(input, 0),
                                     gst_caps_get_structure(output, 0)) == FALSE;
}

bool is_neighbour_query(GstQuery* query) {
  if (GST_QUERY_TYPE(query) != GST_QUERY_CUSTOM) return false;
  const GstStructure* structure = gst_query_get_structure(query);
  return structure != nullptr && gst_structure_has_name(structure, kNeighbourQuery) != FALSE;
}

}  // namespace cufilters::gst
