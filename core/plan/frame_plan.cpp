// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/plan/frame_plan.h"

#include <algorithm>

#include "core/plan/confinement.h"
#include "core/plan/repacking.h"

namespace cufilters {
namespace {

Format field_of(Format frame, int parity) {
  for (PlaneFormat& plane : frame.planes) plane.height = (plane.height + 1 - parity) / 2;
  return frame;
}

}  // namespace

FramePlan::FramePlan(const PlanPicture& plan, const Format& format, const Format& output,
                     Options options) {
  const auto add = [&](const Format& from, const Format& to) {
    pictures_.emplace_back(repacked(confined(plan(from, to), options.regions), to));
  };
  add(format, output);
  // A frame of one line has no bottom field.
  const int fields = options.with_fields ? std::min(2, format.planes[0].height) : 0;
  for (int parity = 0; parity < fields; ++parity) {
    add(field_of(format, parity), field_of(output, parity));
  }
}

std::span<const Schedule> FramePlan::pictures(Scan scan) const {
  const std::span all(pictures_);
  return scan == Scan::interlaced ? all.subspan(1) : all.first(1);
}

bool FramePlan::remembers() const {
  return std::ranges::any_of(pictures_.front().slots, &Schedule::Slot::reads_history);
}

}  // namespace cufilters
