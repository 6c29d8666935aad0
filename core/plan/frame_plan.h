// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/frame/frame.h"
#include "core/plan/schedule.h"

namespace cufilters {

/// A filter's plans for the frames of a stream. A field is a picture of its own, with its own plan
/// and history, so no filter and no op knows of interlacing.
class FramePlan {
 public:
  using PlanPicture = std::function<Plan(const Format& format, const Format& output)>;

  struct Options {
    bool with_fields = false;  // frames may be interlaced
    RegionUse regions{};
  };

  FramePlan(const PlanPicture& plan, const Format& format, const Format& output, Options options);

  /// The frame's, or those of its fields, the top one first.
  std::span<const Schedule> pictures(Scan scan) const;

  bool changes_nothing() const { return pictures_.front().plan.changed_planes.empty(); }
  /// Whether a frame's result depends on the frames before it.
  bool remembers() const;

 private:
  std::vector<Schedule> pictures_;
};

}  // namespace cufilters
