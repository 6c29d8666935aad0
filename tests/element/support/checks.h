// SPDX-License-Identifier: LGPL-2.1-or-later
// Results against the definitions in tests/reference.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/reference/reference.h"

namespace cufilters::test {

using Clip = std::vector<Picture>;
using Chain = std::vector<Settings>;

/// Each element with its defaults, and cuconvolve with a kernel.
const std::vector<Settings>& every_filter();
/// cumedian, cublur, cuenhance and cusobel.
const Chain& main_chain();

/// Such as "cumedian".
std::string factory_of(const Settings& settings);

/// The elements for gst-launch, with `link` between them.
std::string describe(const Chain& chain, const std::string& link = " ! ");

/// No two frames are alike, so that a stale one shows.
Clip noise_clip(const VideoInfo& info, int frames);

testing::AssertionResult matches(const Picture& actual, const Expectation& expectation);
/// For a stream's first frame, or a filter without history.
testing::AssertionResult is_filtered(const Picture& actual, const Settings& settings,
                                     const Picture& input);
testing::AssertionResult is_filtered(const Clip& actual, const Settings& settings,
                                     const Clip& input);

testing::AssertionResult is_same(const Picture& actual, const Picture& expected);
testing::AssertionResult is_same(const Clip& actual, const Clip& expected);

/// The definitions allow some filters a range of results, so a chain has no one reference. This
/// runs each filter alone on the CPU, and checks each step against its definition.
Clip checked_cpu_result(const Chain& chain, Clip clip);

}  // namespace cufilters::test
