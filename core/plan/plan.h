// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <variant>
#include <vector>

#include "core/frame/border.h"
#include "core/frame/format.h"
#include "core/ops.h"

namespace cufilters {

struct PlaneId {
  enum class In { source, target, scratch };

  In in;
  int index;

  bool operator==(const PlaneId&) const = default;
};

/// The making of one plane. Channels outside `channels` are copied from the first input.
struct Step {
  Op op;
  ChannelMask channels;
  std::vector<PlaneId> inputs;
  PlaneId target;
};

/// A filter's settings, worked out for one format.
struct Plan {
  Format format;
  Format output;
  Border border = Border::replicate;
  std::vector<PlaneFormat> scratch;
  std::vector<Step> steps;

  const PlaneFormat& format_of(PlaneId id) const {
    if (id.in == PlaneId::In::scratch) return scratch[id.index];
    return (id.in == PlaneId::In::source ? format : output).planes[id.index];
  }

  /// Whether a frame's result depends on the frames before it.
  bool remembers() const {
    return std::ranges::any_of(steps, [](const Step& step) {
      const auto* enhance = std::get_if<Enhance>(&step.op);
      return enhance != nullptr && enhance->stability > 0;
    });
  }

  bool changes_nothing() const {
    return format == output && std::all_of(steps.begin(), steps.end(), [](const Step& step) {
             return std::holds_alternative<Copy>(step.op);
           });
  }
};

}  // namespace cufilters
