// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/definitions.h"
#include "tests/reference/detector.h"
#include "tests/reference/gradient.h"

namespace cufilters::test {

Expectation define(const SobelSettings& settings, const Picture& picture) {
  const Signal luma = extended_luma(picture, 1, settings.border);
  const bool exact = settings.scale == 1 && picture.info.format->depth <= 10;
  return draw_response(picture, gradient_strength(luma, settings.gradient),
                       {settings.scale, settings.threshold, settings.colormap, exact});
}

}  // namespace cufilters::test
