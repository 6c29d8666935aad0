// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/plan/repacking.h"

#include <algorithm>
#include <utility>
#include <variant>

namespace cufilters {
namespace {

/// Makes the steps use planes of the executor's in place of a frame's, which start at `first`.
std::vector<ResourceId> replace_planes(Plan& plan, const Format& twin, ResourceId first) {
  std::vector<ResourceId> planes(twin.plane_count);
  for (int plane = 0; plane < twin.plane_count; ++plane) {
    planes[plane] = plan.add({Lifetime::frame, Extent::picture, twin.planes[plane]});
    for (Step& step : plan.steps) {
      std::replace(step.inputs.begin(), step.inputs.end(), first + plane, planes[plane]);
      std::replace(step.outputs.begin(), step.outputs.end(), first + plane, planes[plane]);
    }
  }
  plan.resources[first].format = as_stored(twin).planes[0];
  return planes;
}

/// Where a plane is only a copy, drops that step and returns the original.
ResourceId original_of(Plan& plan, ResourceId plane) {
  const auto uses = [&](const Step& step) {
    return std::ranges::count(step.inputs, plane) + std::ranges::count(step.outputs, plane) > 0;
  };
  const auto step = std::ranges::find_if(plan.steps, uses);
  if (std::ranges::count_if(plan.steps, uses) > 1 || !std::holds_alternative<Copy>(step->op)) {
    return plane;
  }
  const ResourceId original = step->inputs.front();
  plan.steps.erase(step);
  return original;
}

}  // namespace

Plan repacked(Plan plan, const Format& output) {
  if (const Format& input = plan.format; input.packing != nullptr) {
    const ResourceId words = source_plane(0);
    std::vector planes = replace_planes(plan, input, words);
    plan.steps.insert(
        plan.steps.begin(),
        {Unpack{input.packing}, plan.resources[words].format, 1, {words}, std::move(planes)});
  }
  if (output.packing != nullptr) {
    const ResourceId words = target_plane(0);
    std::vector planes = replace_planes(plan, output, words);
    for (ResourceId& plane : planes) plane = original_of(plan, plane);
    plan.steps.push_back(
        {Pack{output.packing}, plan.resources[words].format, 1, std::move(planes), {words}});
  }
  return plan;
}

}  // namespace cufilters
