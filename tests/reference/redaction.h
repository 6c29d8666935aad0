// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <vector>

#include "filters/redact.h"
#include "tests/reference/expectation.h"

namespace cufilters::test {

/// The boxes have their margins, and lie in the frame's pixels even if the picture is a field.
Expectation redacted_picture(const RedactSettings& settings, const Picture& picture,
                             std::vector<Area> boxes);

/// The same for a frame, which may be interlaced.
Expectation redacted(const RedactSettings& settings, const Picture& frame,
                     const std::vector<Area>& boxes);

}  // namespace cufilters::test
