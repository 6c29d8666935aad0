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
    const VideoFormat::Group& group = format.planes[index];
    const auto [start, stride] = layout.planes.at(index);
    for (auto place = group.begin(); place != group.end(); ++place) {
      auto& plane = picture.components.at(*place);
      const auto first = static_cast<int>(std::count(group.begin(), place, *place));
      const auto per_group = static_cast<int>(std::ranges::count(group, *place));
      for (int y = 0; y < plane.height(); ++y) {
        std::ptrdiff_t offset =
            start + y * stride + (place - group.begin()) * format.sample_bytes();
        for (int x = first; x < plane.width(); x += per_group) {
          visit(plane.at(x, y), offset);
          offset += std::ssize(group) * format.sample_bytes();
        }
      }
    }
  }
}

/// The places of the luma samples that fill up the rows of packed 4:2:2 at an odd width.
std::vector<std::ptrdiff_t> spare_luma_bytes(const VideoInfo& info, const FrameLayout& layout) {
  const VideoFormat::Group& group = info.format->planes.front();
  if (info.width % info.format->step_x(group) == 0) return {};
  const auto from_end = std::find(group.rbegin(), group.rend(), Component::luma) - group.rbegin();
  const auto in_row = info.groups_in_row(group) * std::ssize(group) - 1 - from_end;
  const auto [start, stride] = layout.planes.front();
  std::vector<std::ptrdiff_t> offsets(info.height);
  for (int y = 0; y < info.height; ++y) offsets[y] = start + y * stride + in_row;
  return offsets;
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
  for (const VideoFormat::Group& group : info.format->planes) {
    const std::ptrdiff_t start = spaced(end);
    const std::ptrdiff_t stride =
        spaced(std::ssize(group) * info.format->sample_bytes() * info.groups_in_row(group));
    end = start + stride * info.height_of(group.front());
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
  const int low_byte = picture.info.format->big_endian ? 1 : 0;
  Bytes bytes(layout.size, mark);
  for_each_sample(picture, layout, [&](int sample, std::ptrdiff_t offset) {
    const int stored = sample << shift;
    bytes[offset + low_byte] = static_cast<std::uint8_t>(stored);
    if (two_bytes) bytes[offset + 1 - low_byte] = static_cast<std::uint8_t>(stored >> 8);
  });
  return bytes;
}

Picture unpack(std::span<const std::uint8_t> bytes, const VideoInfo& info,
               const FrameLayout& layout) {
  const int shift = info.format->shift;
  const bool two_bytes = info.format->sample_bytes() == 2;
  const int low_byte = info.format->big_endian ? 1 : 0;
  Picture picture = make_picture(info, [](Component, int, int) { return 0; });
  for_each_sample(picture, layout, [&](int& sample, std::ptrdiff_t offset) {
    sample =
        (bytes[offset + low_byte] | (two_bytes ? bytes[offset + 1 - low_byte] << 8 : 0)) >> shift;
  });
  return picture;
}

Fault first_stray_byte(std::span<const std::uint8_t> bytes, const VideoInfo& info,
                       const FrameLayout& layout, std::uint8_t mark) {
  Bytes clean = pack(unpack(bytes, info, layout), layout, mark);
  for (const std::ptrdiff_t spare : spare_luma_bytes(info, layout)) clean[spare] = bytes[spare];
  const auto [wanted, actual] = std::mismatch(clean.begin(), clean.end(), bytes.begin());
  if (wanted == clean.end()) return std::nullopt;
  return "padding or unused bits were written: byte " + std::to_string(wanted - clean.begin()) +
         " is " + std::to_string(*actual) + ", not " + std::to_string(*wanted);
}

}  // namespace cufilters::test
