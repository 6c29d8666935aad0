// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/plan/frame_plan.h"
#include "filters/list.h"
#include "tests/support/video_format.h"

namespace cufilters::test {

using Taps = std::vector<double>;  // an odd number; the first meets the leftmost or topmost sample

/// cugray where downstream asks for a gray format.
struct GrayConversion : GraySettings {
  constexpr GrayConversion(std::string_view gray = "GRAY8", LumaMatrix weights = LumaMatrix::bt601)
      : GraySettings{weights}, format(gray) {}

  std::string_view format;
};

/// culevels where downstream asks for `format`. Only gray is converted, so that on any other input
/// this stands for the plain filter.
struct LevelsConversion : LevelsSettings {
  std::string_view format;
};

template <typename... Filters>
using OrConversion = std::variant<Filters..., GrayConversion, LevelsConversion>;
/// Any filter, with its settings.
using Settings = EverySettings<OrConversion>;

/// Those of the filter itself, tied to `settings`.
Properties properties_of(Settings& settings);

/// The element's name, and what makes it filter the whole frame where that is not its default.
std::string whole_frame_element(const Settings& settings);

/// That and all its own properties as gst-launch takes them: "cumedian radius=1 ...". A
/// conversion ends in a capsfilter.
std::string describe(const Settings& settings);

/// What the filter makes of such a stream.
VideoInfo output_of(const Settings& settings, const VideoInfo& info);

std::shared_ptr<const FramePlan> plan_for(const Settings& settings, const VideoInfo& info,
                                          RegionUse regions = {});

/// Does nothing to a filter without a window.
Settings with_border(Settings settings, Border border);

/// Does nothing to a filter that offers no such choice.
Settings with_components(Settings settings, ComponentChoice choice);

}  // namespace cufilters::test
