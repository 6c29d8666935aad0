// SPDX-License-Identifier: LGPL-2.1-or-later
// Each filter's definition, for one progressive picture or one field. They are slow and plain on
// purpose, and take nothing from the product but its settings.
#pragma once

#include <optional>

#include "tests/reference/expectation.h"
#include "tests/support/settings.h"

namespace cufilters::test {

Expectation define(const MedianSettings& settings, const Picture& picture);
Expectation define(const BoxBlurSettings& settings, const Picture& picture);
Expectation define(const BlurSettings& settings, const Picture& picture);
Expectation define(const SharpenSettings& settings, const Picture& picture);
Expectation define(const SobelSettings& settings, const Picture& picture);
Expectation define(const LinesSettings& settings, const Picture& picture);
Expectation define(const LaplacianSettings& settings, const Picture& picture);
Expectation define(const GraySettings& settings, const Picture& picture);
Expectation define(const GrayConversion& settings, const Picture& picture);

/// Throws if the final weights' absolute sum is above 16, where no tolerance is promised.
Expectation define(const Convolution& settings, const Picture& picture);

/// `peak` is the M that the previous picture used, if there was one, and becomes this picture's.
Expectation define(const EnhanceSettings& settings, const Picture& picture,
                   std::optional<double>& peak);

}  // namespace cufilters::test
