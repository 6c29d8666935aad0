// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <variant>
#include <vector>

#include "core/border.h"
#include "core/format.h"
#include "core/ops.h"

namespace cufilters {

/// The work on one plane. Channels outside `channels` are copied.
struct Step {
  Op op = Copy{};
  ChannelMask channels = 0;
};

/// A filter's settings, worked out for one format.
struct Plan {
  Format format;
  Border border = Border::replicate;
  std::vector<Step> steps;  // one for each plane

  bool changes_nothing() const {
    return std::all_of(steps.begin(), steps.end(),
                       [](const Step& step) { return std::holds_alternative<Copy>(step.op); });
  }
};

}  // namespace cufilters
