// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "filters/common/border.h"
#include "filters/common/colormap.h"
#include "filters/common/filter.h"
#include "filters/common/gaussian.h"
#include "filters/common/luma.h"

namespace cufilters {

enum class GradientNorm { l2, l1 };

struct CannySettings {
  static constexpr ElementNames kNames{"cucanny", "GstCuCanny", "Canny edge detector",
                                       "Draws edges one pixel wide, in white on black"};
  static constexpr std::array kNorms{Choice{GradientNorm::l2, "l2", "The length of (gx, gy)"},
                                     Choice{GradientNorm::l1, "l1", "abs(gx) + abs(gy)"}};

  double low = 0.2;
  double high = 0.6;
  double sigma = 1.4;
  GradientNorm norm = GradientNorm::l2;
  Border border = Border::replicate;

  Properties properties() {
    return Properties{
               Property({"low", "Low",
                         "The Sobel strength that continues an edge, as a share of full scale"},
                        low, 0, 8),
               Property({"high", "High",
                         "The Sobel strength that starts an edge, as a share of full scale"},
                        high, 0, 8),
               Property({"sigma", "Sigma",
                         "The standard deviation of a Gaussian blur before, in pixels (0 = none)"},
                        sigma, 0, 8),
               Property({"norm", "Norm", "How the two gradients make a strength"}, norm,
                        "GstCuFiltersGradientNorm", kNorms)} +
           border_property(border);
  }

  Plan plan(const Format& format) const {
    Planner planner(format, border);
    ResourceId luma = luma_plane(planner, format);
    const PlaneFormat picture = planner.format_of(luma);
    if (sigma > 0) {
      const ResourceId blurred = planner.new_resource({Lifetime::frame, Extent::picture, picture});
      planner.add(gaussian_op(sigma, sigma, picture), {std::exchange(luma, blurred)}, blurred);
    }

    const Resource bits{Lifetime::frame, Extent::other, bit_plane_for(picture)};
    const ResourceId weak = planner.new_resource(bits);
    const ResourceId strong = planner.new_resource(bits);
    const ThinEdges thin{norm == GradientNorm::l2, strength_of(std::min(low, high), format),
                         strength_of(std::max(low, high), format)};
    planner.add({thin, picture, 1, {luma}, {weak, strong}});
    planner.add(FollowEdges{format.black, format.white}, {weak, strong}, show_levels(planner));
    return std::move(planner).finish();
  }

 private:
  std::int64_t strength_of(double share, const Format& format) const {
    const std::int64_t value = code_value(share, format);
    return norm == GradientNorm::l2 ? value * value : value;
  }
};

}  // namespace cufilters
