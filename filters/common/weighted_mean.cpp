// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/weighted_mean.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <variant>

namespace cufilters {
namespace {

/// Down, and then across.
using WideBlurs = std::array<WideBlur, 2>;

WideBlur wide_blur(const Weights& taps) {
  WideBlur blur{static_cast<int>(taps.size()) / 2, false};
  std::ranges::copy(taps, blur.taps.begin());
  return blur;
}

/// Where a sixteenth of the weight is left, products in 16 bits give a mean of 10 bits to within 1.
/// The coarse Gaussian promises less than that anyway.
std::optional<WideBlurs> in_32_bits(const Op& blur, int depth) {
  constexpr int kDeepestIn16Bits = 10;
  if (depth <= kDeepestIn16Bits) return std::nullopt;
  if (const auto* box = std::get_if<Box>(&blur)) {
    return WideBlurs{WideBlur{box->window.radius_y, true}, WideBlur{box->window.radius_x, true}};
  }
  if (const auto* bell = std::get_if<Separable>(&blur)) {
    return WideBlurs{wide_blur(bell->kernel.y), wide_blur(bell->kernel.x)};
  }
  return std::nullopt;
}

class WeightedPlanner {
 public:
  WeightedPlanner(const Format& format, Border border, const MakeOp& make_blur)
      : planner_(format, border), make_blur_(make_blur) {}

  Planner& planner() { return planner_; }

  void blur_evenly(Component component) {
    Op blur = make_blur_(planner_.format_of(component));
    if (std::holds_alternative<Copy>(blur)) return;
    planner_.add(std::move(blur), {planner_.isolate(component)}, planner_.place_for(component));
  }

  void blur_by(ResourceId pixel_weights, Component component) {
    const PlaneFormat own = planner_.format_of(component);
    // With no component, what lies in a black border has no weight.
    PlaneFormat working{.width = own.width,
                        .height = own.height,
                        .depth = 16,
                        .halved_x = own.halved_x,
                        .halved_y = own.halved_y};
    const Op blur = make_blur_(working);
    if (std::holds_alternative<Copy>(blur)) return;
    const std::optional<WideBlurs> wide = in_32_bits(blur, own.depth);
    if (wide) working.depth = 32;
    const auto blurred = [&](ResourceId plane) {
      return wide ? add_wide(*wide, plane, working) : add(blur, plane, working, Extent::picture);
    };

    const ResourceId source = planner_.isolate(component);
    const ResourceId products = planner_.new_resource({Lifetime::frame, Extent::picture, working});
    const ResourceId weights = planner_.new_resource({Lifetime::frame, Extent::picture, working});
    planner_.add({Premultiply{}, own, 1, {source, pixel_weights}, {products, weights}});
    if (!blurred_weights_.contains(own.halved_x)) blurred_weights_[own.halved_x] = blurred(weights);
    const ResourceId sums = blurred(products);
    planner_.add(Unpremultiply{}, {source, sums, blurred_weights_[own.halved_x]},
                 planner_.place_for(component));
  }

 private:
  ResourceId add(Op op, ResourceId input, const PlaneFormat& format, Extent extent) {
    const ResourceId output = planner_.new_resource({Lifetime::frame, extent, format});
    planner_.add(std::move(op), {input}, output);
    return output;
  }

  ResourceId add_wide(const WideBlurs& blurs, ResourceId input, const PlaneFormat& format) {
    const PlaneFormat turned{.width = format.height, .height = format.width, .depth = format.depth};
    return add(blurs[1], add(blurs[0], input, turned, Extent::other), format, Extent::other);
  }

  Planner planner_;
  const MakeOp& make_blur_;
  std::map<bool, ResourceId> blurred_weights_;  // for full and for subsampled components
};

}  // namespace

Properties weights_property(SampleWeights& weights) {
  static constexpr std::array kChoices{
      Choice{SampleWeights::even, "even", "All alike"},
      Choice{SampleWeights::alpha, "alpha",
             "By its alpha, so that invisible colour does not bleed in"},
      Choice{SampleWeights::region, "region",
             "By its weight in the region, so that the rest leaves no halo"}};
  return {Property({"weights", "Weights", "How much a sample counts"}, weights,
                   "GstCuFiltersWeights", kChoices)};
}

Plan WeightedMean::plan(const Format& format, RegionUse regions, const MakeOp& make_blur) const {
  const bool by_alpha = weights == SampleWeights::alpha && format.has(Component::alpha);
  const bool by_region = weights == SampleWeights::region && regions.confines();
  if ((!by_alpha && !by_region) || std::holds_alternative<Copy>(make_blur(PlaneFormat{}))) {
    return choice.plan_components(format, border, make_blur);
  }

  WeightedPlanner weighted(format, border, make_blur);
  Planner& planner = weighted.planner();
  const ResourceId pixel_weights = by_alpha ? planner.alpha_weights() : planner.weights_in(regions);
  for (const Component component : {Component::luma, Component::cb, Component::cr, Component::red,
                                    Component::green, Component::blue, Component::alpha}) {
    if (!format.has(component) || !choice.is_chosen(component)) continue;
    if (component == Component::alpha && by_alpha) {
      weighted.blur_evenly(component);
    } else {
      weighted.blur_by(pixel_weights, component);
    }
  }
  return std::move(planner).finish();
}

}  // namespace cufilters
