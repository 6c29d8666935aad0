// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/detector.h"
#include "gst/elements/elements.h"

namespace cufilters::gst {

FilterDefinition define_lines() {
  static const GType direction_type = register_enum(
      "GstCuFiltersDirection",
      {choice(Direction::horizontal, "horizontal", "Lines along rows"),
       choice(Direction::vertical, "vertical", "Lines along columns"),
       choice(Direction::rising, "rising", "Diagonals that rise to the right: /"),
       choice(Direction::falling, "falling", "Diagonals that fall to the right: \\"),
       choice(Direction::all, "all", "The strongest of the four"),
       choice(Direction::mean, "mean", "The mean of the four, which answers most to spots")});
  static const GType polarity_type = register_enum(
      "GstCuFiltersPolarity", {choice(Polarity::bright, "bright", "Brighter than their ground"),
                               choice(Polarity::dark, "dark", "Darker than their ground"),
                               choice(Polarity::both, "both", "Brighter or darker")});

  PropertyTable<LinesSettings> properties;
  properties.add({"direction", "Direction", "Which way the lines run"}, &LinesSettings::direction,
                 direction_type);
  properties.add({"polarity", "Polarity", "Whether to find bright lines, dark ones or both"},
                 &LinesSettings::polarity, polarity_type);
  return define_detector(
      {"culines", "GstCuLines", "Line detector", "Draws the contrast of thin lines in the luma"},
      properties);
}

}  // namespace cufilters::gst
