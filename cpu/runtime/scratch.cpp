// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/scratch.h"

#include <new>

namespace cufilters::cpu {

void* Scratch::take_bytes(std::size_t size) {
  if (taken_ == buffers_.size()) buffers_.emplace_back();
  Buffer& buffer = buffers_[taken_++];
  if (buffer.size < size) {
    buffer = {};  // first, so that the old and the new are never held together
    buffer.bytes = hwy::AllocateAligned<std::uint8_t>(size);
    if (!buffer.bytes) throw std::bad_alloc();
    std::fill_n(buffer.bytes.get(), size, 0);
    buffer.size = size;
  }
  return buffer.bytes.get();
}

}  // namespace cufilters::cpu
