// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/definitions.h"
#include "tests/reference/luma.h"

namespace cufilters::test {

Expectation define(const GraySettings& settings, const Picture& picture) {
  const int max_value = picture.info.format->max_value();
  return in_gray(picture, transformed(unrounded_luma(picture, settings.matrix), [&](double luma) {
                   return rounded(luma, luma, 0, 0, max_value);
                 }));
}

Expectation define(const GrayConversion& settings, const Picture& picture) {
  const int black = picture.info.black();
  const int white = picture.info.white();
  const int max_value = format_named(settings.format).max_value();
  const bool same_levels = black == 0 && white == max_value;
  const auto convert = [&](double luma) {
    if (same_levels) return rounded(luma, luma, 0, 0, max_value);
    const double value = (luma - black) / (white - black) * max_value;
    return rounded(value, value, 1, 0, max_value);
  };
  return {{Component::luma, transformed(unrounded_luma(picture, settings.matrix), convert)}};
}

}  // namespace cufilters::test
