// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/levels.h"

#include <array>

#include "tests/filters/drawing_cases.h"

namespace cufilters::test {

template <>
Expectation define(const LevelsSettings& settings, const Picture& picture, std::any& history) {
  return stretched_picture(settings, picture, picture.info, nullptr, history);
}

template <>
Expectation define(const LevelsConversion& settings, const Picture& picture, std::any& history) {
  VideoInfo frame = picture.info;
  if (picture.field) frame.height = picture.field->frame_height;
  return stretched_picture(settings, picture, output_of(settings, frame), nullptr, history);
}

template <>
FilterCases cases_of<LevelsSettings>() {
  using S = LevelsSettings;
  static constexpr std::array kOutputs{"NV12", "I420", "RGBA", "GRAY8"};
  FilterCases cases{
      .name = "levels",
      // Noise fills the range, so only percentiles far from the ends stretch it much.
      .typical = {S{}, S{.input_black = 0.3, .input_white = 0.8, .gamma = 2.2},
                  LevelsConversion{{.low = 20, .high = 70, .colormap = Colormap::inferno}, "NV12"}},
      .limits = {S{.low = 0, .high = 100},
                 S{.low = 100, .high = 0},
                 S{.low = 0, .high = 0},
                 S{.low = 100, .high = 100},
                 S{.low = 50, .high = 50, .min_span = 1},
                 S{.input_black = 0},
                 S{.input_black = 1},
                 S{.input_white = 0},
                 S{.input_white = 1},
                 S{.input_black = -0.5, .input_white = 0.4},
                 S{.input_black = 0, .input_white = 1},
                 S{.input_black = 1, .input_white = 0},
                 S{.input_black = 0.5, .input_white = 0.5},
                 S{.input_black = 1, .input_white = 1},
                 S{.min_span = 1},
                 S{.min_span = 65535},
                 S{.gamma = 0.1},
                 S{.gamma = 10},
                 S{.stability = 0},
                 S{.stability = 0.99},
                 S{.colormap = Colormap::brewer},
                 S{.low = 30, .luma_only = true}},
      .widest = S{},
      .keeps_flat_frames = false,
      .borders = {Border::replicate},
      .random = [](Dice& dice) -> Settings {
        const S settings{.low = dice.up_to(dice.one_in(4) ? 100 : 10),
                         .high = 100 - dice.up_to(dice.one_in(4) ? 100 : 10),
                         .input_black = dice.one_in(4) ? dice.up_to(1) : -1,
                         .input_white = dice.one_in(4) ? dice.up_to(1) : -1,
                         .min_span = dice.mostly_small(dice.one_in(4) ? 65535 : 200),
                         .gamma = dice.one_in(2) ? 1 : 0.1 + dice.up_to(dice.one_in(4) ? 9.9 : 2),
                         .stability = dice.up_to(0.99),
                         .colormap = dice.one_in(2) ? Colormap::gray : dice.pick(kColormaps)};
        if (dice.one_in(2)) return settings;
        return LevelsConversion{settings, dice.pick(kOutputs)};
      },
      .regions_show_whole_result = false};
  for (const char* format : kOutputs) cases.limits.emplace_back(LevelsConversion{{}, format});
  return cases;
}

}  // namespace cufilters::test
