// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/streaming_copy.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#define HWY_TARGET_INCLUDE "cpu/runtime/streaming_copy.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void stream_bytes(const std::uint8_t* source, std::uint8_t* target, std::size_t bytes) {
  // A cache line that both kinds of store touch is slow, so only whole ones are streamed.
  constexpr std::size_t kLine = 64;
  const std::size_t begin = std::min(bytes, -reinterpret_cast<std::uintptr_t>(target) % kLine);
  const std::size_t end = bytes - (bytes - begin) % kLine;
  const hn::CappedTag<std::uint8_t, kLine> tag;
  std::memcpy(target, source, begin);
  for (std::size_t index = begin; index < end; index += hn::Lanes(tag)) {
    hn::Stream(hn::LoadU(tag, source + index), tag, target + index);
  }
  std::memcpy(target + end, source + end, bytes - end);
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cufilters::cpu {

HWY_EXPORT(stream_bytes);

void stream_rows(SourcePlane source, TargetPlane target, std::size_t row_bytes, int rows) {
  const auto stream = HWY_DYNAMIC_DISPATCH(stream_bytes);
  if (source.stride == target.stride && static_cast<std::size_t>(source.stride) == row_bytes) {
    stream(source.data, target.data, row_bytes * rows);
  } else {
    for (int y = 0; y < rows; ++y) stream(source.row(y), target.row(y), row_bytes);
  }
  hwy::FlushStream();
}

}  // namespace cufilters::cpu
#endif
