// SPDX-License-Identifier: LGPL-2.1-or-later
// culevels, which measures only its regions, and may change the format.
#pragma once

#include <any>

#include "tests/reference/expectation.h"
#include "tests/reference/linear.h"

namespace cufilters::test {

/// A progressive picture or one field, stretched everywhere to the range of the pixels that have
/// a weight above 0. `weights` are the whole frame's, or null where all count. `output` is the
/// whole frame's too.
Expectation stretched_picture(const LevelsSettings& settings, const Picture& picture,
                              const VideoInfo& output, const Signal* weights, std::any& history);

/// What lies outside the regions of a frame.
Expectation unstretched_frame(const Picture& frame, const VideoInfo& output);

}  // namespace cufilters::test
