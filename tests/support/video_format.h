// SPDX-License-Identifier: LGPL-2.1-or-later
// The tests' own account of GStreamer's pixel formats, so that a slip in the plugin's shows.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/frame/format.h"
#include "core/frame/frame.h"

namespace cufilters::test {

struct VideoFormat {
  /// The samples that repeat along a plane's rows, in memory order.
  using Group = std::vector<Component>;

  std::string_view name;  // GStreamer's
  std::vector<Group> planes;
  int depth = 8;
  int shift = 0;
  int chroma_step_x = 1;  // pixels for each chroma sample
  int chroma_step_y = 1;
  bool big_endian = false;

  int sample_bytes() const { return (depth + 7) / 8; }
  int max_value() const { return (1 << depth) - 1; }
  int step_x(Component component) const { return is_chroma(component) ? chroma_step_x : 1; }
  int step_y(Component component) const { return is_chroma(component) ? chroma_step_y : 1; }
  /// The pixels that one group spans.
  int step_x(const Group& group) const;
  int step_y(const Group& group) const { return step_y(group.front()); }
  bool has(Component component) const;
  bool is_gray() const { return has(Component::luma) && !has(Component::cb); }
};

const std::vector<VideoFormat>& all_formats();
/// Those that only later versions of GStreamer have.
const std::vector<VideoFormat>& later_formats();

/// Throws if there is none of that name.
const VideoFormat& format_named(std::string_view name);

enum class Range {
  usual,  // limited in YUV, else full
  limited,
  full,
};

/// How a YUV format holds colours.
enum class YuvMatrix { bt601, bt709, bt2020 };
inline constexpr std::array kYuvMatrices{YuvMatrix::bt601, YuvMatrix::bt709, YuvMatrix::bt2020};

/// What caps say about a stream.
struct VideoInfo {
  VideoInfo(std::string_view format_name, int width, int height, Range range = Range::usual,
            Scan scan = Scan::progressive, YuvMatrix matrix = YuvMatrix::bt601);

  int width_of(Component component) const;
  int height_of(Component component) const;
  /// In packed 4:2:2 of odd width, the last group has a luma sample that belongs to no pixel.
  int groups_in_row(const VideoFormat::Group& group) const;
  int black() const;  // luma levels
  int white() const;
  /// The component's value in a black, transparent pixel.
  int black_of(Component component) const;
  double red_share() const;  // of Y
  double blue_share() const;

  const VideoFormat* format;
  int width;
  int height;
  bool limited_range;
  Scan scan;
  YuvMatrix matrix;
};

/// Such as "NV12 7x5 limited bt709 interlaced". The matrix is left out if it is bt601.
std::string describe(const VideoInfo& info);

/// The same, as the back ends want to be told.
Format to_core_format(const VideoInfo& info);

}  // namespace cufilters::test
