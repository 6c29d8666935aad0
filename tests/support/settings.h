// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/filters.h"
#include "tests/support/video_format.h"

namespace cufilters::test {

using Taps = std::vector<double>;  // an odd number; the first meets the leftmost or topmost sample

/// cuconvolve with its taps as numbers, so that no expectation rests on the product's reader.
struct Convolution : ComponentChoice {
  Taps horizontal;
  Taps vertical;
  std::vector<Taps> kernel;  // its rows
  bool kernel_set_last = false;
  bool normalize = true;
  double bias = 0;
  Border border = Border::replicate;
};

/// cugray where downstream asks for a gray format.
struct GrayConversion {
  std::string_view format = "GRAY8";
  LumaMatrix matrix = LumaMatrix::bt601;
};

/// Any filter, with its settings.
using Settings = std::variant<MedianSettings, BoxBlurSettings, BlurSettings, Convolution,
                              SharpenSettings, SobelSettings, LinesSettings, LaplacianSettings,
                              EnhanceSettings, GraySettings, GrayConversion>;

/// The element and all its properties as gst-launch takes them: "cumedian radius=1 ...". A
/// GrayConversion ends in a capsfilter.
std::string describe(const Settings& settings);

/// What the filter makes of such a stream.
VideoInfo output_of(const Settings& settings, const VideoInfo& info);

Plan plan_for(const Settings& settings, const VideoInfo& info);

/// Does nothing to a filter without a window.
Settings with_border(Settings settings, Border border);

/// Does nothing to a filter that offers no such choice.
Settings with_components(Settings settings, ComponentChoice choice);

}  // namespace cufilters::test
