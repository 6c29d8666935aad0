// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <string>
#include <variant>

#include "core/filters.h"
#include "tests/support/video_format.h"

namespace cufilters::test {

/// Any filter, with its settings.
using Settings =
    std::variant<MedianSettings, BoxBlurSettings, BlurSettings, SobelSettings, EnhanceSettings>;

/// The element and all its properties as gst-launch takes them: "cumedian radius=1 ...".
std::string describe(const Settings& settings);

Plan plan_for(const Settings& settings, const VideoInfo& info);

Settings with_border(Settings settings, Border border);

/// Does nothing to a filter that offers no such choice.
Settings with_components(Settings settings, ComponentChoice choice);

}  // namespace cufilters::test
