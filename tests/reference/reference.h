// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <any>
#include <array>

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

  std::array<std::any, 2> histories_;  // for each parity
};

}  // namespace cufilters::test
