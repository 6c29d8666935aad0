// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "gst/memory/memory.h"

namespace cufilters::gst {

/// Those of this build, in the order in which they are offered.
std::span<const MemoryKind* const> memory_kinds();

/// The kind that fixed caps name.
const MemoryKind& kind_of(const GstCaps* caps);

/// What the metas of any kind say of a batch's frames. Without them, each place is a source.
void read_notes(GstBuffer* buffer, const Batch& batch, std::vector<FrameNotes>& notes);

std::optional<unsigned> ended_pad(GstEvent* event);

/// One Memory for each kind that the back end can take.
class Memories {
 public:
  Memories(GstElement* element, GpuSession* gpu);

  Memory& of(const GstCaps* caps) const;
  auto begin() const { return memories_.begin(); }
  auto end() const { return memories_.end(); }

 private:
  std::vector<const MemoryKind*> kinds_;
  std::vector<std::unique_ptr<Memory>> memories_;
};

}  // namespace cufilters::gst
