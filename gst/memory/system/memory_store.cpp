// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/system/memory_store.h"

#include <limits>
#include <utility>

#include "gst/memory/system/mirror_memory.h"

namespace cufilters::gst {

MemoryStore::MemoryStore(std::shared_ptr<DeviceLink> link, std::size_t size,
                         const GstAllocationParams& params)
    : link_(std::move(link)), size_(size), params_(params) {}

Ref<GstMemory> MemoryStore::lend() {
  Ref<GstMemory> memory = lend_mirrored();
  return memory ? std::move(memory) : lend_system();
}

Ref<GstMemory> MemoryStore::lend_mirrored() {
  if (!link_ || params_.align > kMirrorAlignment) return nullptr;
  auto mirror = mirrors_.lend(kBudgetFrames + kBudgetExtraBytes / padded_size(), [&] {
    return std::make_unique<MirroredBuffer>(link_, padded_size());
  });
  return mirror ? wrap_mirror(std::move(mirror), params_.prefix, size_) : nullptr;
}

Ref<GstMemory> MemoryStore::lend_system() {
  constexpr std::size_t kCacheLineMask = 63;
  const std::size_t alignment = (params_.align | kCacheLineMask) + 1;
  using Loan = std::shared_ptr<Block>;
  auto loan = std::make_unique<Loan>(blocks_.lend(std::numeric_limits<std::size_t>::max(), [&] {
    return std::make_unique<Block>(padded_size() + alignment);
  }));

  void* data = (*loan)->data();
  std::size_t room = (*loan)->size();
  std::align(alignment, padded_size(), data, room);
  return Ref<GstMemory>(gst_memory_new_wrapped(
      GstMemoryFlags{}, data, padded_size(), params_.prefix, size_, loan.release(),
      [](gpointer held) { delete static_cast<Loan*>(held); }));
}

}  // namespace cufilters::gst
