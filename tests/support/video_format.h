// SPDX-License-Identifier: LGPL-2.1-or-later
// The tests' own account of GStreamer's pixel formats, so that a slip in the plugin's shows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/format.h"
#include "core/frame.h"

namespace cufilters::test {

struct VideoFormat {
  std::string_view name;                       // GStreamer's
  std::vector<std::vector<Component>> planes;  // the samples of each plane's pixel, in memory order
  int depth = 8;
  int shift = 0;
  int chroma_step_x = 1;  // pixels for each chroma sample
  int chroma_step_y = 1;

  int sample_bytes() const { return (depth + 7) / 8; }
  int max_value() const { return (1 << depth) - 1; }
  int step_x(Component component) const { return is_chroma(component) ? chroma_step_x : 1; }
  int step_y(Component component) const { return is_chroma(component) ? chroma_step_y : 1; }
  bool has(Component component) const;
};

const std::vector<VideoFormat>& all_formats();

/// Throws if there is none of that name.
const VideoFormat& format_named(std::string_view name);

enum class Range {
  usual,  // limited in YUV, else full
  limited,
  full,
};

/// What caps say about a stream.
struct VideoInfo {
  VideoInfo(std::string_view format_name, int width, int height, Range range = Range::usual,
            Scan scan = Scan::progressive);

  int width_of(Component component) const;
  int height_of(Component component) const;
  int black() const;  // luma levels
  int white() const;
  /// The component's value in a black, transparent pixel.
  int black_of(Component component) const;

  const VideoFormat* format;
  int width;
  int height;
  bool limited_range;
  Scan scan;
};

/// Such as "NV12 7x5 limited interlaced".
std::string describe(const VideoInfo& info);

/// The same, as the back ends want to be told.
Format to_core_format(const VideoInfo& info);

}  // namespace cufilters::test
