// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>

#include "core/frame/border.h"
#include "filters/common/property.h"

namespace cufilters {

inline constexpr std::array kBorderChoices{
    Choice{Border::replicate, "replicate", "The edge sample: a a a | a b c d"},
    Choice{Border::mirror, "mirror", "Mirrored about the edge sample: d c b | a b c d"},
    Choice{Border::reflect, "reflect", "Mirrored about the frame's edge: c b a | a b c d"},
    Choice{Border::wrap, "wrap", "The opposite side: b c d | a b c d"},
    Choice{Border::black, "black", "The format's black, with alpha 0"},
    Choice{Border::inside, "inside", "Nothing: the mean is of the samples inside the frame"}};

constexpr Label kBorderLabel{"border", "Border", "What the window sees outside the frame"};

inline Properties border_property(Border& border) {
  return {{kBorderLabel, border, "GstCuFiltersBorder", std::span(kBorderChoices).first(5)}};
}

/// With `inside`, which only a mean can use.
inline Properties mean_border_property(Border& border) {
  return {{kBorderLabel, border, "GstCuFiltersMeanBorder", kBorderChoices}};
}

}  // namespace cufilters
