// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/memories.h"

#include <algorithm>
#include <string>

#include "gst/support/errors.h"

namespace cufilters::gst {

std::span<const MemoryKind* const> memory_kinds() {
  static const auto kinds = [] {
    std::vector all{cuda_memory(), system_memory(), gl_memory(), nvmm_memory()};
    std::erase(all, nullptr);
    return all;
  }();
  return kinds;
}

const MemoryKind& kind_of(const GstCaps* caps) {
  for (const MemoryKind* kind : memory_kinds()) {
    if (names_feature(caps, kind->feature)) return *kind;
  }
  return *system_memory();
}

void read_notes(GstBuffer* buffer, const Batch& batch, std::vector<FrameNotes>& notes) {
  // It never shrinks, so that the lists keep their memory.
  notes.resize(std::max(notes.size(), batch.frames.size()));
  for (unsigned place = 0; FrameNotes & frame : notes) {
    frame.source = {.view = place++};
    frame.pad = 0;
    frame.time = GST_CLOCK_TIME_NONE;
    frame.detections.clear();
  }
  for (const MemoryKind* kind : memory_kinds()) {
    if (kind->read_notes == nullptr) continue;
    kind->read_notes(buffer, batch.capacity, std::span(notes).first(batch.frames.size()));
  }
}

std::optional<unsigned> ended_pad(GstEvent* event) {
  for (const MemoryKind* kind : memory_kinds()) {
    if (kind->ended_pad == nullptr) continue;
    if (const std::optional<unsigned> pad = kind->ended_pad(event)) return pad;
  }
  return std::nullopt;
}

Memories::Memories(GstElement* element, GpuSession* gpu) {
  for (const MemoryKind* kind : memory_kinds()) {
    if (!kind->works(gpu != nullptr)) continue;
    kinds_.push_back(kind);
    memories_.push_back(kind->open(element, gpu));
  }
}

Memory& Memories::of(const GstCaps* caps) const {
  const MemoryKind& named = kind_of(caps);
  auto kind = std::ranges::find(kinds_, &named);
  if (kind == kinds_.end() && named.stands_apart) {
    throw BadInput(std::string("Frames in ") + named.feature +
                   " need the GPU, and the filter runs on the CPU");
  }
  // Caps that were chosen before a fall back to the CPU: such frames can be mapped.
  if (kind == kinds_.end()) kind = std::ranges::find(kinds_, system_memory());
  return *memories_[kind - kinds_.begin()];
}

}  // namespace cufilters::gst
