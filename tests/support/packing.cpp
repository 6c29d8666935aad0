// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/packing.h"

#include <algorithm>

namespace cufilters::test {
namespace {

/// Calls `visit(sample, offset)` with each sample of the picture and the place of its first byte.
template <typename AnyPicture, typename Visit>
void for_each_sample(AnyPicture& picture, const FrameLayout& layout, Visit visit) {
  const VideoFormat& format = *picture.info.format;
  for (std::size_t index = 0; index < format.planes.size(); ++index) {
    const auto pixel_bytes = std::ssize(format.planes[index]) * format.sample_bytes();
    auto [offset, stride] = layout.planes.at(index);
    for (const Component component : format.planes[index]) {
      auto& plane = picture.components.at(component);
      for (int y = 0; y < plane.height(); ++y) {
        for (int x = 0; x < plane.width(); ++x) {
          visit(plane.at(x, y), offset + y * stride + x * pixel_bytes);
        }
      }
      offset += format.sample_bytes();
    }
  }
}

template <typename Frame, typename Byte>
Frame frame_at(const FrameLayout& layout, Byte* block) {
  Frame frame;
  for (std::size_t index = 0; index < layout.planes.size(); ++index) {
    frame.at(index) = {block + layout.planes[index].offset, layout.planes[index].stride};
  }
  return frame;
}

}  // namespace

SourceFrame FrameLayout::source_at(const std::uint8_t* block) const {
  return frame_at<SourceFrame>(*this, block);
}

TargetFrame FrameLayout::target_at(std::uint8_t* block) const {
  return frame_at<TargetFrame>(*this, block);
}

FrameLayout make_layout(const VideoInfo& info, Spacing spacing) {
  const auto spaced = [&](std::ptrdiff_t bytes) {
    return (bytes + spacing.alignment - 1) / spacing.alignment * spacing.alignment + spacing.slack;
  };
  FrameLayout layout;
  std::ptrdiff_t end = 0;
  for (const std::vector<Component>& components : info.format->planes) {
    const std::ptrdiff_t start = spaced(end);
    const std::ptrdiff_t stride = spaced(std::ssize(components) * info.format->sample_bytes() *
                                         info.width_of(components.front()));
    end = start + stride * info.height_of(components.front());
    layout.planes.push_back(spacing.bottom_up ? PlanePlace{end - stride, -stride}
                                              : PlanePlace{start, stride});
  }
  layout.size = end;
  return layout;
}

std::string describe(const FrameLayout& layout) {
  std::string text;
  for (const PlanePlace& plane : layout.planes) {
    text += "[offset " + std::to_string(plane.offset) + ", stride " + std::to_string(plane.stride) +
            ']';
  }
  return text;
}

Bytes pack(const Picture& picture, const FrameLayout& layout, std::uint8_t mark) {
  const int shift = picture.info.format->shift;
  const bool two_bytes = picture.info.format->sample_bytes() == 2;
  Bytes bytes(layout.size, mark);
  for_each_sample(picture, layout, [&](int sample, std::ptrdiff_t offset) {
    const int stored = sample << shift;
    bytes[offset] = static_cast<std::uint8_t>(stored);
    if (two_bytes) bytes[offset + 1] = static_cast<std::uint8_t>(stored >> 8);
  });
  return bytes;
}

Picture unpack(std::span<const std::uint8_t> bytes, const VideoInfo& info,
               const FrameLayout& layout) {
  const int shift = info.format->shift;
  const bool two_bytes = info.format->sample_bytes() == 2;
  Picture picture = make_picture(info, [](Component, int, int) { return 0; });
  for_each_sample(picture, layout, [&](int& sample, std::ptrdiff_t offset) {
    sample = (bytes[offset] | (two_bytes ? bytes[offset + 1] << 8 : 0)) >> shift;
  });
  return picture;
}

Fault first_stray_byte(std::span<const std::uint8_t> bytes, const VideoInfo& info,
                       const FrameLayout& layout, std::uint8_t mark) {
  const Bytes clean = pack(unpack(bytes, info, layout), layout, mark);
  const auto [wanted, actual] = std::mismatch(clean.begin(), clean.end(), bytes.begin());
  if (wanted == clean.end()) return std::nullopt;
  return "padding or unused bits were written: byte " + std::to_string(wanted - clean.begin()) +
         " is " + std::to_string(*actual) + ", not " + std::to_string(*wanted);
}

}  // namespace cufilters::test
