// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/negotiation/caps.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "gst/element/element.h"
#include "gst/element/element_state.h"
#include "gst/memory/gl/gl_memory.h"
#include "gst/negotiation/overlays.h"
#include "gst/support/internal_links.h"
#include "gst/video/video_format.h"

namespace cufilters::gst {
namespace {

Ref<GstCaps> in_memory(const GstCaps* caps, const char* feature) {
  Ref<GstCaps> copy(gst_caps_copy(caps));
  for (guint index = 0; index < gst_caps_get_size(copy.get()); ++index) {
    const bool has_overlays =
        gst_caps_features_contains(gst_caps_get_features(caps, index), kOverlayFeature) != FALSE;
    gst_caps_set_features(
        copy.get(), index,
        gst_caps_features_new(feature, has_overlays ? kOverlayFeature : nullptr, nullptr));
    GstStructure* structure = gst_caps_get_structure(copy.get(), index);
    if (std::string_view(feature) == kGlMemory) {
      gst_structure_set(structure, "texture-target", G_TYPE_STRING, "2D", nullptr);
    } else {
      gst_structure_remove_field(structure, "texture-target");
    }
  }
  return copy;
}

Ref<GstCaps> intersection(GstCaps* preferred, GstCaps* other) {
  return Ref<GstCaps>(gst_caps_intersect_full(preferred, other, GST_CAPS_INTERSECT_FIRST));
}

bool knows_device_memory(GstPad* pad) {
  if (GST_IS_PROXY_PAD(pad)) return false;
  const Ref<GstCaps> caps(gst_pad_get_pad_template_caps(pad));
  return names_feature(caps.get(), kCudaMemory) || names_feature(caps.get(), kGlMemory);
}

enum class Wanted { any_filter, gpu_filter };

bool belongs_to(Wanted wanted, GstPad* pad) {
  const Ref<GstElement> element(gst_pad_get_parent_element(pad));
  return element && g_type_is_a(G_OBJECT_TYPE(element.get()), base_element_type()) != FALSE &&
         (wanted == Wanted::any_filter || state_of(element.get()).takes_cuda_memory());
}

/// Looks, on each branch, at the first element that knows device memory. A query would also reach
/// filters behind glupload or cudascale, which need that memory.
// NOLINTNEXTLINE(misc-no-recursion): it goes on only downstream.
bool is_followed_by(Wanted wanted, GstPad* source_pad) {
  const Ref<GstPad> sink_pad(gst_pad_get_peer(source_pad));
  if (!sink_pad) return false;
  if (knows_device_memory(sink_pad.get())) return belongs_to(wanted, sink_pad.get());
  return std::ranges::any_of(internal_links_of(sink_pad.get()), [&](const Ref<GstPad>& further) {
    return is_followed_by(wanted, further.get());
  });
}

const char* choose_memory(GstPad* source_pad, const GstCaps* allowed, bool on_gpu) {
  if (!names_feature(allowed, kSystemMemory)) {
    return names_feature(allowed, kCudaMemory) ? kCudaMemory : kGlMemory;
  }
  if (!on_gpu) return kSystemMemory;

  // A sink that takes anything would not expect CUDAMemory's row pitch, nor textures.
  const Ref<GstCaps> downstream(gst_pad_peer_query_caps(source_pad, nullptr));
  const bool knows_cuda = names_feature(downstream.get(), kCudaMemory);
  const char* memory = knows_cuda ? kCudaMemory : kGlMemory;
  if (!names_feature(downstream.get(), memory) || !names_feature(allowed, memory)) {
    return kSystemMemory;
  }
  // Mirrored memory stays on the device too, and spares the host a wait at every element. A filter
  // on the CPU takes textures, but would only map them.
  const Wanted wanted = knows_cuda ? Wanted::gpu_filter : Wanted::any_filter;
  return is_followed_by(wanted, source_pad) ? kSystemMemory : memory;
}

/// Refused CUDAMemory, NVIDIA's decoders prefer textures to system memory. They would start OpenGL
/// for frames that the CPU then has to map.
bool textures_are_a_detour(const GstCaps* asked, bool with_cuda_memory) {
  return !with_cuda_memory && asked != nullptr && names_feature(asked, kCudaMemory) &&
         names_feature(asked, kSystemMemory);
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
  if (built_with_gl_memory() && !textures_are_a_detour(filter, with_cuda_memory)) {
    offer.reset(gst_caps_merge(offer.release(), in_memory(caps, kGlMemory).release()));
  }
  return filter != nullptr ? intersection(filter, offer.get()) : std::move(offer);
}

Ref<GstCaps> choose_output_caps(GstPad* source_pad, const GstCaps* input, Ref<GstCaps> allowed,
                                const FormatChange* change, bool on_gpu) {
  Ref<GstCaps> wishes(gst_caps_copy(input));
  Ref<GstCaps> possible = caps_in_any_memory(wishes.get(), allowed.get(), true);
  if (change != nullptr && gst_caps_is_empty(possible.get()) != FALSE) {
    wishes = change->outputs_for(input);
    possible = caps_in_any_memory(wishes.get(), allowed.get(), true);
  }
  const char* memory = choose_memory(source_pad, possible.get(), on_gpu);
  return first_allowed(source_pad, in_memory(wishes.get(), memory).get(), allowed.get());
}

bool formats_differ(const GstCaps* input, const GstCaps* output) {
  return gst_structure_can_intersect(gst_caps_get_structure(input, 0),
                                     gst_caps_get_structure(output, 0)) == FALSE;
}

}  // namespace cufilters::gst
