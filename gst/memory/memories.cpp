// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/memories.h"

#include <algorithm>

namespace cufilters::gst {

std::span<const MemoryKind* const> memory_kinds() {
  static const auto kinds = [] {
    std::vector all{cuda_memory(), system_memory(), gl_memory()};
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

Memories::Memories(GstElement* element, GpuSession* gpu) {
  for (const MemoryKind* kind : memory_kinds()) {
    if (kind->needs_gpu && gpu == nullptr) continue;
    kinds_.push_back(kind);
    memories_.push_back(kind->open(element, gpu));
  }
}

Memory& Memories::of(const GstCaps* caps) const {
  auto kind = std::ranges::find(kinds_, &kind_of(caps));
  // Caps that were chosen before a fall back to the CPU: such frames can be mapped.
  if (kind == kinds_.end()) kind = std::ranges::find(kinds_, system_memory());
  return *memories_[kind - kinds_.begin()];
}

}  // namespace cufilters::gst
