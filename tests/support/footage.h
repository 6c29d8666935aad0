// SPDX-License-Identifier: LGPL-2.1-or-later
// Frames as a camera might give them, for filters that follow motion or measure noise.
#pragma once

#include "tests/support/picture.h"

namespace cufilters::test {

/// Smooth areas, fine texture and hard edges, which drift by fractions of a pixel and shear as
/// `time` counts frames. A box crosses them faster. Each `shot` is another scene.
Picture footage(const VideoInfo& info, double time, int shot = 0);

/// Adds white noise, whose deviation is a share of full scale.
Picture with_grain(const Picture& picture, double deviation, unsigned seed);

/// The root of the mean squared difference, as a share of full scale.
double deviation_between(const Picture& one, const Picture& other, Component component);

}  // namespace cufilters::test
