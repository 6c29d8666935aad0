// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "filters/list.h"
#include "tests/reference/expectation.h"

namespace cufilters::test {

/// The picture with each pixel in the colour of any gray level that it may have. A gray format
/// stays gray.
Expectation in_colours(const Picture& picture, const Grid<Allowed>& gray, Colormap colormap);

}  // namespace cufilters::test
