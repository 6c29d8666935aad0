// SPDX-License-Identifier: LGPL-2.1-or-later
#include <array>

#include "tests/filters/filter.h"
#include "tests/reference/redaction.h"

namespace cufilters::test {

template <>
Expectation define(const RedactSettings& settings, const Picture& picture, std::any& /*history*/) {
  const int height = picture.field ? picture.field->frame_height : picture.info.height;
  return redacted_picture(settings, picture, {{0, 0, picture.info.width, height}});
}

template <>
FilterCases cases_of<RedactSettings>() {
  using S = RedactSettings;
  static constexpr std::array kStyles{S::Style::blur, S::Style::pixelate, S::Style::fill};
  return {.name = "redact",
          .typical = {S{}, S{.style = S::Style::fill, .color = 0x40C08020},
                      S{.style = S::Style::pixelate, .cells = 9}},
          .limits = {S{.cells = 1}, S{.cells = 64}, S{.style = S::Style::pixelate, .cells = 1},
                     S{.style = S::Style::pixelate, .cells = 64},
                     S{.style = S::Style::fill, .color = 0},
                     S{.style = S::Style::fill, .color = 0xFFFFFFFF},
                     S{.style = S::Style::fill, .color = 0xFF0000FF}},
          .widest = S{.cells = 1},
          .neutral = {},
          .keeps_flat_frames = false,
          .borders = {Border::replicate},
          .random = [](Dice& dice) -> Settings {
            return S{dice.pick(kStyles), dice.mostly_small(64),
                     static_cast<unsigned>(dice.between(0, 0xFFFFFF))};
          },
          .regions_show_whole_result = false};
}

}  // namespace cufilters::test
