// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/enhance.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "core/filters.h"
#include "filters/common/luma.h"

namespace cufilters {
namespace {

bool carries_luma(Component component) {
  return component == Component::luma || is_rgb(component);
}

Enhance enhance_op(const EnhanceSettings& settings, int channel_count) {
  // A hard threshold is a ramp too steep to have a value between its ends.
  constexpr double kSteepest = 1e30;
  const bool hard = settings.softness < 1 / kSteepest;
  const double smooth_gain = -settings.denoise / 5;
  return {.passes = settings.passes,
          .edge_scale =
              static_cast<float>(kEdgeCodeUnit / channel_count / std::pow(5.0, settings.passes)),
          .stability = static_cast<float>(settings.stability),
          .threshold = static_cast<float>(settings.threshold),
          .ramp_slope = static_cast<float>(hard ? kSteepest : 1 / settings.softness),
          .ramp_centre = hard ? 1.0F : 0.5F,
          .smooth_gain = static_cast<float>(smooth_gain),
          .gain_span = static_cast<float>(settings.amount - smooth_gain),
          .reuses_edges = false};
}

void enhance_singly(Planner& planner, Enhance op, const std::vector<Component>& components) {
  std::vector<PlaneId> planes(components.size());
  std::ranges::transform(components, planes.begin(),
                         [&](Component component) { return planner.isolate(component); });
  planner.add(op, planes, planner.place_for(components[0]));
  op.reuses_edges = true;
  for (std::size_t index = 1; index < planes.size(); ++index) {
    planner.add(op, {planes[index]}, planner.place_for(components[index]));
  }
}

}  // namespace

Plan make_plan(const EnhanceSettings& settings, const Format& format) {
  if (settings.amount == 0 && settings.denoise == 0) return copy_plan(format);

  const std::vector components = format.has(Component::luma)
                                     ? std::vector{Component::luma}
                                     : std::vector(kRgb.begin(), kRgb.end());
  const auto count = static_cast<int>(components.size());
  const Enhance op = enhance_op(settings, count);
  const ChannelMask in_first_plane = format.planes[0].channels_where(carries_luma);

  Planner planner(format, settings.border);
  if (format.planes[0].is_plain() && std::popcount(in_first_plane) == count) {
    planner.filter_plane(0, op, in_first_plane);
  } else {
    enhance_singly(planner, op, components);
  }
  return std::move(planner).finish();
}

}  // namespace cufilters
