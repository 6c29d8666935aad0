// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/system/mirror_memory.h"

#include <utility>

namespace cufilters::gst {
namespace {

constexpr const char* kMemoryType = "CuFiltersMirrorMemory";

struct MirrorMemory : GstMemory {
  std::shared_ptr<MirroredBuffer> mirror;
};

MirrorMemory& from(GstMemory* memory) {
  return *static_cast<MirrorMemory*>(memory);
}

bool writes(const GstMapInfo* info) {
  return (info->flags & GST_MAP_WRITE) != 0;
}

gpointer map(GstMemory* memory, GstMapInfo* info, gsize /*max_size*/) {
  MirroredBuffer& mirror = *from(memory).mirror;
  try {
    return writes(info) ? mirror.begin_host_write() : mirror.read_on_host();
  } catch (const std::exception& error) {
    mirror.owner().report(error);
    return nullptr;
  }
}

void unmap(GstMemory* memory, GstMapInfo* info) {
  if (writes(info)) from(memory).mirror->end_host_write();
}

GstMemory* share(GstMemory* memory, gssize offset, gssize size) {
  auto* part = new (std::nothrow) MirrorMemory{{}, from(memory).mirror};
  if (part == nullptr) return nullptr;
  gst_memory_init(part, GST_MEMORY_FLAG_READONLY, memory->allocator,
                  memory->parent != nullptr ? memory->parent : memory, memory->maxsize,
                  memory->align, memory->offset + offset, size < 0 ? memory->size - offset : size);
  return part;
}

void init_class(gpointer type_class, gpointer /*data*/) {
  GST_ALLOCATOR_CLASS(type_class)->free = [](GstAllocator*, GstMemory* memory) {
    delete &from(memory);
  };
}

void init_instance(GTypeInstance* instance, gpointer /*type_class*/) {
  GstAllocator* allocator = GST_ALLOCATOR_CAST(instance);
  allocator->mem_type = kMemoryType;
  allocator->mem_map_full = map;
  allocator->mem_unmap_full = unmap;
  allocator->mem_share = share;
  // With no allocation function of its own, a copy of this memory is system memory.
  GST_OBJECT_FLAG_SET(allocator, GST_ALLOCATOR_FLAG_CUSTOM_ALLOC);
  GST_OBJECT_FLAG_SET(allocator, GST_OBJECT_FLAG_MAY_BE_LEAKED);
}

GstAllocator* mirror_allocator() {
  static auto* const allocator = [] {
    const GType type = g_type_register_static_simple(
        GST_TYPE_ALLOCATOR, "GstCuFiltersAllocator", sizeof(GstAllocatorClass), init_class,
        sizeof(GstAllocator), init_instance, GTypeFlags{});
    return static_cast<GstAllocator*>(gst_object_ref_sink(g_object_new(type, nullptr)));
  }();
  return allocator;
}

}  // namespace

Ref<GstMemory> wrap_mirror(std::shared_ptr<MirroredBuffer> mirror, std::size_t offset,
                           std::size_t size) {
  auto* memory = new MirrorMemory{{}, std::move(mirror)};
  gst_memory_init(memory, GstMemoryFlags{}, mirror_allocator(), nullptr, memory->mirror->size(),
                  kMirrorAlignment, offset, size);
  return Ref<GstMemory>(memory);
}

MirroredBuffer* mirror_of(GstMemory* memory) {
  return memory->allocator == mirror_allocator() ? from(memory).mirror.get() : nullptr;
}

}  // namespace cufilters::gst
