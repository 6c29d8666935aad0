// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/backend.h"

#include <utility>

namespace cufilters {
namespace {

int black_level(Component component, const Format& format, const PlaneFormat& plane) {
  if (is_chroma(component)) return plane.mid_value();
  return component == Component::luma ? format.black : 0;
}

Pass whole_plane(const Plan& plan, int plane, SourcePlane source, TargetPlane target) {
  Pass pass{.format = plan.format.planes[plane],
            .source = source,
            .target = target,
            .channels = plan.steps[plane].channels,
            .border = plan.border};
  if (plan.border == Border::black) {
    for (int channel = 0; channel < pass.format.channels; ++channel) {
      pass.outside[channel] = static_cast<std::uint16_t>(
          black_level(pass.format.components[channel], plan.format, pass.format));
    }
  }
  return pass;
}

Pass field_of(Pass pass, int parity) {
  pass.format.height = (pass.format.height + 1 - parity) / 2;
  pass.source = pass.source.field(parity);
  pass.target = pass.target.field(parity);
  pass.parity = parity;
  return pass;
}

}  // namespace

void Backend::set_plan(Plan plan) {
  plan_ = std::move(plan);
  if (plan_.changes_nothing()) forget_history();
  on_new_plan();
}

void Backend::run(const SourceFrame& source, const TargetFrame& target, Scan scan) {
  const bool follows_previous = std::exchange(previous_scan_, std::nullopt) == scan;
  for (int plane = 0; plane < plan_.format.plane_count; ++plane) {
    const Op& op = plan_.steps[plane].op;
    Pass pass = whole_plane(plan_, plane, source[plane], target[plane]);
    pass.follows_previous = follows_previous;
    if (scan == Scan::interlaced && pass.format.height > 1) {
      run_pass(plane, op, field_of(pass, 0));
      run_pass(plane, op, field_of(pass, 1));
    } else {
      run_pass(plane, op, pass);
    }
  }
  if (!plan_.changes_nothing()) previous_scan_ = scan;
}

}  // namespace cufilters
