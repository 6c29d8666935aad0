// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <any>
#include <array>
#include <functional>

#include "tests/reference/expectation.h"
#include "tests/support/settings.h"

namespace cufilters::test {

/// Leaves out a component whose only row belongs to the other field.
Picture field_of(const Picture& frame, int parity);

using DefinePicture = std::function<Expectation(const Picture&)>;

/// Defines a progressive frame, or each field of an interlaced one.
Expectation by_field(const Picture& picture, const VideoInfo& output,
                     const DefinePicture& define_picture);

/// What the definitions allow for each frame of one stream. A flush, a discontinuity or new caps
/// start a new stream.
class Reference {
 public:
  Expectation next(const Settings& settings, const Picture& picture);

 private:
  std::array<std::any, 2> histories_;  // for each parity
};

}  // namespace cufilters::test
