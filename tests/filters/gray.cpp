// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/filters/filter.h"
#include "tests/reference/luma.h"

namespace cufilters::test {

template <>
Expectation define(const GraySettings& settings, const Picture& picture, std::any& /*history*/) {
  const int max_value = picture.info.format->max_value();
  return in_gray(picture, transformed(unrounded_luma(picture, settings.matrix), [&](double luma) {
                   return rounded(luma, luma, 0, 0, max_value);
                 }));
}

template <>
Expectation define(const GrayConversion& settings, const Picture& picture, std::any& /*history*/) {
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

template <>
FilterCases cases_of<GraySettings>() {
  static constexpr std::array kMatrices{LumaMatrix::bt601, LumaMatrix::bt709, LumaMatrix::bt2020};
  FilterCases cases{
      .name = "gray",
      .typical = {GraySettings{}, GrayConversion{"GRAY8"}, GrayConversion{"GRAY16_LE"}},
      .widest = GraySettings{},
      .keeps_flat_frames = false,
      .borders = {Border::replicate},
      .random = [](Dice& dice) -> Settings {
        if (dice.one_in(2)) return GraySettings{dice.pick(kMatrices)};
        return GrayConversion{dice.one_in(2) ? "GRAY8" : "GRAY16_LE", dice.pick(kMatrices)};
      },
      .takes_regions = false};
  for (const LumaMatrix matrix : kMatrices) {
    cases.limits.insert(cases.limits.end(), {GraySettings{matrix}, GrayConversion{"GRAY8", matrix},
                                             GrayConversion{"GRAY16_LE", matrix}});
  }
  return cases;
}

}  // namespace cufilters::test
