// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <optional>

#include "tests/reference/components.h"

namespace cufilters::test {

/// Of each pixel, if the setting takes them from the picture and it has alpha.
std::optional<Signal> alpha_weights(SampleWeights weights, const Picture& picture);

/// blur(w * sample) / blur(w). A chroma sample's w is the mean of its pixels', and a border that
/// repeats no sample has none.
Grid<Allowed> weighted_mean(const ComponentView& view, const Signal& pixel_weights,
                            const Taps& taps_x, const Taps& taps_y, int tolerance);

}  // namespace cufilters::test
