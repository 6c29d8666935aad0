// SPDX-License-Identifier: LGPL-2.1-or-later
// From a picture to its luma, and from gray levels back to a picture.
#pragma once

#include "filters/list.h"
#include "tests/reference/expectation.h"
#include "tests/reference/linear.h"

namespace cufilters::test {

/// `matrix` matters for RGB only.
Signal unrounded_luma(const Picture& picture, LumaMatrix matrix);

/// What the detectors, and the filters that measure a picture, take for its luma.
Signal rounded_luma(const Picture& picture);
Outside outside_luma(const Picture& picture, Border border);

/// A share of full scale, as the nearest code value.
double code_value(double share, const VideoInfo& info);

/// The picture with `gray` as Y, or as R, G and B, and with neutral chroma.
Expectation in_gray(const Picture& picture, const Grid<Allowed>& gray);

}  // namespace cufilters::test
