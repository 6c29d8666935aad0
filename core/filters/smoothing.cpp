// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>

#include "core/filters.h"
#include "filters/common/components.h"
#include "filters/common/gaussian.h"

namespace cufilters {
namespace {

double along(double sigma, bool halved) {
  return halved ? sigma / 2 : sigma;
}

}  // namespace

Plan copy_plan(const Format& format) {
  return Planner(format, Border::replicate).finish();
}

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
    const double sigma_x = along(settings.sigma, plane.halved_x);
    const double sigma_y = along(vertical_size(settings.sigma, settings.sigma_y), plane.halved_y);
    if (sigma_x == 0 && sigma_y == 0) return Copy{};
    return gaussian_op(sigma_x, sigma_y, plane);
  });
}

Plan make_plan(const SharpenSettings& settings, const Format& format) {
  return plan_components(settings, format, [&](const PlaneFormat& plane) -> Op {
    if (settings.sigma == 0 || settings.amount == 0) return Copy{};
    return Sharpen{gaussian_kernel(along(settings.sigma, plane.halved_x),
                                   along(settings.sigma, plane.halved_y)),
                   static_cast<float>(settings.amount),
                   static_cast<float>(settings.threshold * plane.max_value())};
  });
}

}  // namespace cufilters
