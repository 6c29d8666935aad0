// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "gst/gpu/gpu_session.h"
#include "gst/memory/system/mirrored_buffer.h"
#include "gst/memory/system/recycler.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

/// Memory for frames of one size, zeroed at first so that row padding shows nothing stale.
///
/// A buffer pool forgets memory that is still shared when its buffer returns, as it is behind
/// many a tee or videorate. Recycling here keeps even that from costing an allocation a frame.
class MemoryStore {
 public:
  /// Mirrored memory is scarce, and downstream may hold any number of frames. Beyond this budget
  /// the store lends system memory, since to wait for a frame's return could deadlock.
  static constexpr std::size_t kBudgetFrames = 6;
  static constexpr std::size_t kBudgetExtraBytes = std::size_t{32} << 20;

  /// Without a link, all is system memory.
  MemoryStore(std::shared_ptr<DeviceLink> link, std::size_t size,
              const GstAllocationParams& params);

  Ref<GstMemory> lend();

 private:
  using Block = std::vector<std::uint8_t>;

  Ref<GstMemory> lend_mirrored();
  Ref<GstMemory> lend_system();
  std::size_t padded_size() const { return params_.prefix + size_ + params_.padding; }

  std::shared_ptr<DeviceLink> link_;
  std::size_t size_;
  GstAllocationParams params_;
  Recycler<MirroredBuffer> mirrors_;
  Recycler<Block> blocks_;
};

}  // namespace cufilters::gst
