// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/negotiation/caps.h"

#include <string>
#include <utility>

#include "gst/memory/memories.h"
#include "gst/negotiation/neighbours.h"
#include "gst/negotiation/overlays.h"

namespace cufilters::gst {
namespace {

Ref<GstCaps> in_memory(const GstCaps* caps, const MemoryKind& kind) {
  Ref<GstCaps> copy(gst_caps_copy(caps));
  for (guint index = 0; index < gst_caps_get_size(copy.get()); ++index) {
    const bool has_overlays =
        gst_caps_features_contains(gst_caps_get_features(caps, index), kOverlayFeature) != FALSE;
    gst_caps_set_features(
        copy.get(), index,
        gst_caps_features_new(kind.feature, has_overlays ? kOverlayFeature : nullptr, nullptr));
    GstStructure* structure = gst_caps_get_structure(copy.get(), index);
    for (const MemoryKind* other : memory_kinds()) {
      if (other->field != nullptr) gst_structure_remove_field(structure, other->field);
    }
    if (kind.field != nullptr)
      gst_structure_set(structure, kind.field, G_TYPE_STRING, kind.field_value, nullptr);
  }
  return copy;
}

/// The structures whose kind of memory is wanted.
template <typename Predicate>
Ref<GstCaps> in_kinds(const GstCaps* caps, Predicate wanted) {
  Ref<GstCaps> chosen(gst_caps_new_empty());
  for (guint index = 0; index < gst_caps_get_size(caps); ++index) {
    Ref<GstCaps> one(gst_caps_copy_nth(caps, index));
    if (wanted(kind_of(one.get()))) gst_caps_append(chosen.get(), one.release());
  }
  return chosen;
}

bool is_interchangeable(const MemoryKind& kind) {
  return !kind.stands_apart;
}

Ref<GstCaps> intersection(GstCaps* preferred, GstCaps* other) {
  return Ref<GstCaps>(gst_caps_intersect_full(preferred, other, GST_CAPS_INTERSECT_FIRST));
}

bool names_kind(const GstCaps* caps, const MemoryKind* kind) {
  return names_feature(caps, kind->feature);
}

/// The first that the caps name, other than system memory, which stands for none.
const MemoryKind* device_kind_in(const GstCaps* caps) {
  for (const MemoryKind* kind : memory_kinds()) {
    if (kind != system_memory() && names_kind(caps, kind)) return kind;
  }
  return system_memory();
}

const MemoryKind* choose_memory(GstPad* source_pad, const GstCaps* allowed, bool on_gpu) {
  if (!names_kind(allowed, system_memory())) return device_kind_in(allowed);
  if (!on_gpu) return system_memory();

  // A sink that takes anything would not expect CUDAMemory's row pitch, nor textures.
  const MemoryKind* kind =
      device_kind_in(Ref<GstCaps>(gst_pad_peer_query_caps(source_pad, nullptr)).get());
  if (kind == system_memory() || !names_kind(allowed, kind)) return system_memory();
  // Mirrored memory stays on the device too, and spares the host a wait at every element. A filter
  // on the CPU takes textures, but would only map them.
  return is_followed_by_filter(source_pad, kind->needs_gpu) ? system_memory() : kind;
}

/// Refused CUDAMemory, NVIDIA's decoders prefer textures to system memory. They would start OpenGL
/// for frames that the CPU then has to map.
bool is_best_on_host(const GstCaps* asked, bool on_gpu) {
  return !on_gpu && asked != nullptr && names_feature(asked, "memory:CUDAMemory") &&
         names_kind(asked, system_memory());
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

Ref<GstCaps> template_caps() {
  const std::string side = "[1, " + std::to_string(kMaxFrameSide) + "]";
  const std::string sizes =
      ", width=" + side + ", height=" + side + ", framerate=" GST_VIDEO_FPS_RANGE;
  Ref<GstCaps> all(gst_caps_new_empty());
  for (const MemoryKind* kind : memory_kinds()) {
    std::string text = std::string("video/x-raw, format={") + kind->formats;
    if (kind->last_choices != nullptr) text.append(", ").append(kind->last_choices);
    text.append("}").append(sizes);
    gst_caps_append(
        all.get(),
        in_memory(Ref<GstCaps>(gst_caps_from_string(text.c_str())).get(), *kind).release());
  }
  return with_and_without_overlays(std::move(all));
}

Ref<GstCaps> formats_across(GstPadDirection pad, const GstCaps* caps, Conversions conversions) {
  Ref<GstCaps> unchanged(gst_caps_copy(caps));
  if (conversions.to.empty()) return unchanged;
  Ref<GstCaps> changed =
      (pad == GST_PAD_SINK ? converted_caps : convertible_caps)(caps, conversions);
  return Ref<GstCaps>(gst_caps_merge(unchanged.release(), changed.release()));
}

Ref<GstCaps> caps_in_any_memory(const GstCaps* caps, GstCaps* filter, bool on_gpu) {
  const bool only_on_host = is_best_on_host(filter, on_gpu);
  const Ref<GstCaps> movable = in_kinds(caps, is_interchangeable);
  Ref<GstCaps> offer(gst_caps_new_empty());
  for (const MemoryKind* kind : memory_kinds()) {
    if (!kind->works(on_gpu) || (only_on_host && kind != system_memory())) continue;
    Ref<GstCaps> more = kind->stands_apart
                            ? in_kinds(caps, [&](const MemoryKind& own) { return &own == kind; })
                            : in_memory(movable.get(), *kind);
    offer.reset(gst_caps_merge(offer.release(), more.release()));
  }
  return filter != nullptr ? intersection(filter, offer.get()) : std::move(offer);
}

void prefer_usual_caps(GstQuery* answered) {
  GstCaps* filter = nullptr;
  GstCaps* result = nullptr;
  gst_query_parse_caps(answered, &filter);
  gst_query_parse_caps_result(answered, &result);
  if (filter == nullptr || gst_caps_is_any(filter) != FALSE || result == nullptr) return;
  const auto narrow_to = [&](const Ref<GstCaps>& some) {
    if (gst_caps_is_empty(some.get()) == FALSE) gst_query_set_caps_result(answered, some.get());
    gst_query_parse_caps_result(answered, &result);
  };
  narrow_to(in_kinds(result, is_interchangeable));
  const std::string usual =
      std::string("video/x-raw(ANY), format={") + system_memory()->formats + "}";
  narrow_to(intersection(result, Ref<GstCaps>(gst_caps_from_string(usual.c_str())).get()));
}

Ref<GstCaps> choose_output_caps(GstPad* source_pad, const GstCaps* input, Ref<GstCaps> allowed,
                                Conversions conversions, bool on_gpu) {
  Ref<GstCaps> wishes(gst_caps_copy(input));
  Ref<GstCaps> possible = caps_in_any_memory(wishes.get(), allowed.get(), true);
  if (!conversions.to.empty() && gst_caps_is_empty(possible.get()) != FALSE) {
    wishes = converted_caps(input, conversions);
    possible = caps_in_any_memory(wishes.get(), allowed.get(), true);
  }
  const MemoryKind& kind = *choose_memory(source_pad, possible.get(), on_gpu);
  return first_allowed(source_pad, in_memory(wishes.get(), kind).get(), allowed.get());
}

bool formats_differ(const GstCaps* input, const GstCaps* output) {
  return gst_structure_can_intersect(gst_caps_get_structure(input, 0),
                                     gst_caps_get_structure(output, 0)) == FALSE;
}

}  // namespace cufilters::gst
