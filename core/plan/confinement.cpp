// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/plan/confinement.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace cufilters {

ResourceId add_weights(Plan& plan, RegionUse use) {
  const Format& format = plan.format;
  RegionWeights op{.inverted = use.inverted};
  std::vector<ResourceId> inputs{source_plane(0)};
  for (int plane = 0; plane < format.plane_count && use.by_alpha; ++plane) {
    const auto& components = format.planes[plane].components;
    const auto* alpha = std::ranges::find(components, Component::alpha);
    if (alpha == components.end()) continue;
    inputs = {source_plane(plane)};
    op.alpha_channel = static_cast<int>(alpha - components.begin());
  }
  if (use.outlined) {
    inputs.push_back(plan.add({Lifetime::outlines, Extent::other, {}}));
    inputs.push_back(plan.add({Lifetime::coverage, Extent::other, {}}));
  }
  const PlaneFormat pixels{.width = format.width, .height = format.planes[0].height, .depth = 16};
  const ResourceId weights = plan.add({Lifetime::frame, Extent::picture, pixels});
  plan.steps.push_back({op, pixels, 1, std::move(inputs), {weights}});
  return weights;
}

ResourceId region_weights(Plan& plan, RegionUse use) {
  if (!plan.region_weights) plan.region_weights = add_weights(plan, use);
  return *plan.region_weights;
}

Plan confined(Plan plan, RegionUse use) {
  const Format& format = plan.format;
  if (use.by_alpha && !format.has(Component::alpha)) {
    throw std::invalid_argument(
        "region-mask=alpha needs frames with alpha, such as RGBA or A420, and these have none");
  }
  if (!use.confines() || (plan.keeps_to_rectangles && !use.is_soft())) return plan;

  Step blend{RegionBlend{format.width, format.planes[0].height, use.inverted},
             format.planes[0],
             0,
             {},
             {}};
  for (const int plane : plan.changed_planes) {
    if (plan.resources[target_plane(plane)].format.height == 0) continue;
    blend.inputs.push_back(plan.unfiltered[plane]);
    blend.outputs.push_back(target_plane(plane));
  }
  if (blend.outputs.empty()) return plan;
  if (use.is_soft()) {
    blend.op = WeightedBlend{.copies_alpha = use.by_alpha, .masks = use.keeps_to_outlines()};
    blend.inputs.push_back(region_weights(plan, use));
  } else {
    blend.inputs.push_back(plan.add({Lifetime::rectangles, Extent::other, {}}));
  }
  plan.steps.push_back(std::move(blend));
  return plan;
}

}  // namespace cufilters
