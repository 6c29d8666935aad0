// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include "filters/common/components.h"
#include "filters/common/luma.h"

namespace cufilters {

struct BilateralSettings : ComponentChoice {
  static constexpr ElementNames kNames{"cubilateral", "GstCuBilateral", "Bilateral filter",
                                       "Smooths, and keeps edges"};
  static constexpr int kBySigma = -1;

  double sigma = 2;
  double sigma_color = 0.1;
  int radius = kBySigma;
  Border border = Border::replicate;

  Properties properties() {
    return Properties{
               Property({"sigma", "Sigma",
                         "The standard deviation of the weight by distance, in luma pixels"},
                        sigma, 0, 10),
               Property({"sigma-color", "Colour sigma",
                         "The standard deviation of the weight by difference, as a share of full "
                         "scale; edges well above it are kept"},
                        sigma_color, 0, 1),
               Property(
                   {"radius", "Radius",
                    "How far the disc reaches from its centre, in luma pixels (-1 = 1.5 sigmas)"},
                   radius, kBySigma, Bilateral::kMaxRadius)} +
           component_properties(luma_only, filter_alpha) + border_property(border);
  }

  Plan plan(const Format& format) const {
    if (sigma == 0 || sigma_color == 0 || radius == 0) return copy_plan(format);
    Planner planner(format, border);
    if (format.has(Component::red)) filter_together(planner, kRgb);
    for (const Component alone :
         {Component::luma, Component::cb, Component::cr, Component::alpha}) {
      if (format.has(alone) && is_chosen(alone)) filter_together(planner, {&alone, 1});
    }
    return std::move(planner).finish();
  }

 private:
  void filter_together(Planner& planner, std::span<const Component> components) const {
    const PlaneFormat plane = planner.format_of(components.front());
    Step step{op_for(plane), plane, 1, {}, {}};
    for (const Component component : components) {
      step.inputs.push_back(planner.isolate(component));
      step.outputs.push_back(planner.place_for(component));
    }
    planner.add(std::move(step));
  }

  /// The power of 2 that a Gaussian has at 1.
  static double exponent_for(double deviation) {
    return std::max(-std::numbers::log2e / 2 / deviation / deviation, Bilateral::kLeastExponent);
  }

  Bilateral op_for(const PlaneFormat& plane) const {
    // Halves go to the even number, as in OpenCV.
    const int reach = radius > 0 ? radius : std::max(1, static_cast<int>(std::rint(1.5 * sigma)));
    const Window window = window_in(plane, reach, reach);
    const double slope = exponent_for(sigma_color * plane.max_value());
    return {window, weights_by_distance(window, plane), static_cast<float>(slope),
            static_cast<float>(Bilateral::kLeastExponent / slope)};
  }

  std::vector<float> weights_by_distance(Window window, const PlaneFormat& plane) const {
    const double across = exponent_for(sigma_in(sigma, plane.halved_x));
    const double down = exponent_for(sigma_in(sigma, plane.halved_y));
    const auto square = [](int value) { return value * value; };
    const auto [radius_x, radius_y] = window;
    std::vector<float> weights(window.area());
    for (int index = 0; index < window.area(); ++index) {
      const int x = index % window.width() - radius_x;
      const int y = index / window.width() - radius_y;
      const double exponent = square(x) * across + square(y) * down;
      const bool in_disc =
          square(x * radius_y) + square(y * radius_x) <= square(radius_x * radius_y);
      if (in_disc && (x != 0 || y != 0) && exponent > Bilateral::kLeastExponent) {
        weights[index] = static_cast<float>(std::exp2(exponent));
      }
    }
    return weights;
  }
};

}  // namespace cufilters
