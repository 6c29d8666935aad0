// SPDX-License-Identifier: LGPL-2.1-or-later
// What the detectors share: how they draw their response.
#pragma once

#include <functional>
#include "filters/common/border.h"
#include "filters/common/colormap.h"
#include "filters/common/filter.h"
#include "filters/common/luma.h"

namespace cufilters {

struct DrawingSettings {
  double scale = 1;
  double threshold = 0;
  Colormap colormap = Colormap::gray;

  Properties properties();
  /// Null unless the format cannot show the colour map.
  const char* caveat(const Format& format) const;
  /// `unit` is the strength of a response of 1.
  Drawing on(const Format& format, double unit = 1) const;

  /// For an op that draws gray levels from a plane of luma.
  Plan plan(const Format& format, Border border, Op op) const;
  /// The same, where `make_op(weights)` can also take 8-bit RGB as it is.
  Plan plan(const Format& format, Border border,
            const std::function<Op(const LumaWeights&)>& make_op) const;
};

}  // namespace cufilters
