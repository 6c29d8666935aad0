// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "tests/reference/expectation.h"

namespace cufilters::test {

/// The RGB or YUV picture with each pixel in the colour of any gray level that it may have.
Expectation in_brewer_colours(const Picture& picture, const Grid<Allowed>& gray);

}  // namespace cufilters::test
