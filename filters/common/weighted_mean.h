// SPDX-License-Identifier: LGPL-2.1-or-later
// For the blurs, in which some samples may count for less than others.
#pragma once

#include "filters/common/components.h"

namespace cufilters {

enum class SampleWeights { even, alpha, region };

Properties weights_property(SampleWeights& weights);

struct WeightedMean {
  ComponentChoice choice;
  SampleWeights weights;
  Border border;

  /// Without alpha or regions to weigh by, all samples count alike.
  Plan plan(const Format& format, RegionUse regions, const MakeOp& make_blur) const;
};

}  // namespace cufilters
