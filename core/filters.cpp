// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/filters.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/enhance.h"
#include "core/gaussian.h"
#include "core/integers.h"

namespace cufilters {
namespace {

template <typename MakeStep>
Plan plan_planes(const Format& format, Border border, MakeStep make_step) {
  Plan plan{format, border, {}};
  for (int plane = 0; plane < format.plane_count; ++plane) {
    plan.steps.push_back(make_step(format.planes[plane]));
  }
  return plan;
}

/// The plan of a filter that treats each component alike.
template <typename Settings, typename MakeOp>
Plan plan_components(const Settings& settings, const Format& format, MakeOp make_op) {
  const auto is_chosen = [&](Component component) {
    if (component == Component::alpha) return settings.filter_alpha;
    if (is_chroma(component)) return !settings.luma_only;
    return component != Component::padding;
  };
  return plan_planes(format, settings.border, [&](const PlaneFormat& plane) {
    const ChannelMask channels = plane.channels_where(is_chosen);
    return channels == 0 ? Step{} : Step{make_op(plane), channels};
  });
}

template <typename Size>
Size vertical_size(Size horizontal, Size vertical) {
  return vertical < 0 ? horizontal : vertical;
}

Window window_in(const PlaneFormat& plane, int radius, int radius_y) {
  return {ceil_div(radius, plane.halved_x ? 2 : 1),
          ceil_div(vertical_size(radius, radius_y), plane.halved_y ? 2 : 1)};
}

bool carries_luma(Component component) {
  return component == Component::luma || is_rgb(component);
}

int luma_weight(Component component) {
  switch (component) {
    case Component::red:
      return 9798;
    case Component::green:
      return 19235;
    case Component::blue:
      return 3735;
    default:
      return 0;
  }
}

Sobel sobel_op(const SobelSettings& settings, const Format& format, const PlaneFormat& plane) {
  const int range = format.white - format.black;
  Sobel op{.luma_weights = {},
           .keep_x = settings.gradient == Gradient::y ? 0.0F : 1.0F,
           .keep_y = settings.gradient == Gradient::x ? 0.0F : 1.0F,
           .scale = static_cast<float>(settings.scale),
           .binary = settings.threshold > 0,
           .cutoff = static_cast<float>(settings.threshold * range),
           .black = format.black,
           .range = range};
  std::transform(plane.components.begin(), plane.components.end(), op.luma_weights.begin(),
                 luma_weight);
  return op;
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
          .gain_span = static_cast<float>(settings.amount - smooth_gain)};
}

}  // namespace

Plan make_plan(const MedianSettings& settings, const Format& format) {
  return plan_components(settings, format, [&](const PlaneFormat& plane) -> Op {
    const Window window = window_in(plane, settings.radius, settings.radius_y);
    if (window.area() == 1) return Copy{};
    const int index = static_cast<int>(window.area() * settings.percentile / 100);
    return Rank{window, std::min(index, window.area() - 1)};
  });
}

Plan make_plan(const BoxBlurSettings& settings, const Format& format) {
  return plan_components(settings, format, [&](const PlaneFormat& plane) -> Op {
    const Window window = window_in(plane, settings.radius, settings.radius_y);
    if (window.area() == 1) return Copy{};
    return Box{window};
  });
}

Plan make_plan(const BlurSettings& settings, const Format& format) {
  return plan_components(settings, format, [&](const PlaneFormat& plane) -> Op {
    const double sigma_x = settings.sigma / (plane.halved_x ? 2 : 1);
    const double sigma_y =
        vertical_size(settings.sigma, settings.sigma_y) / (plane.halved_y ? 2 : 1);
    if (sigma_x == 0 && sigma_y == 0) return Copy{};
    return gaussian_op(sigma_x, sigma_y, plane.depth);
  });
}

Plan make_plan(const SobelSettings& settings, const Format& format) {
  return plan_planes(format, settings.border, [&](const PlaneFormat& plane) {
    if (const ChannelMask channels = plane.channels_where(carries_luma)) {
      return Step{sobel_op(settings, format, plane), channels};
    }
    if (const ChannelMask channels = plane.channels_where(is_chroma)) {
      return Step{Fill{plane.mid_value()}, channels};
    }
    return Step{};
  });
}

Plan make_plan(const EnhanceSettings& settings, const Format& format) {
  return plan_planes(format, settings.border, [&](const PlaneFormat& plane) {
    const ChannelMask channels = plane.channels_where(carries_luma);
    if (channels == 0 || (settings.amount == 0 && settings.denoise == 0)) return Step{};
    return Step{enhance_op(settings, std::popcount(channels)), channels};
  });
}

}  // namespace cufilters
