// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <optional>

#include "tests/reference/expectation.h"
#include "tests/support/settings.h"

namespace cufilters::test {

/// What the definitions allow for each frame of one stream. A flush, a discontinuity or new caps
/// start a new stream.
class Reference {
 public:
  Expectation next(const Settings& settings, const Picture& picture);

 private:
  Expectation next_field(const Settings& settings, const Picture& field, int parity);

  std::array<std::optional<double>, 2> peaks_;  // cuenhance's M, for each parity
};

}  // namespace cufilters::test
