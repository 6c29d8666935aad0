// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "filters/common/detector.h"
#include "filters/common/gaussian.h"
#include "filters/common/weights.h"

namespace cufilters {

enum class LaplacianOutput { with_sign, magnitude };

struct LaplacianSettings {
  static constexpr ElementNames kNames{
      "culaplacian", "GstCuLaplacian", "Laplacian of Gaussian",
      "Draws the curvature of the smoothed luma, which marks blobs and edges"};
  static constexpr std::array kOutputs{
      Choice{LaplacianOutput::with_sign, "signed", "Zero is middle gray"},
      Choice{LaplacianOutput::magnitude, "magnitude", "Zero is black"}};
  static constexpr int kFromSigma = -1;

  double sigma = 1.4;
  int radius = kFromSigma;
  LaplacianOutput output = LaplacianOutput::with_sign;
  DrawingSettings drawing{.scale = 2};
  Border border = Border::replicate;

  Properties properties() {
    return Properties{
               Property({"sigma", "Sigma", "The Gaussian's standard deviation, in luma pixels"},
                        sigma, 0.5, 16),
               Property(
                   {"radius", "Radius",
                    "How far the kernel reaches from its centre, in luma pixels (-1 = four sigmas; "
                    "0 counts as 1)"},
                   radius, kFromSigma, 64),
               Property({"output", "Output", "Whether to draw the response with its sign"}, output,
                        "GstCuFiltersLaplacianOutput", kOutputs)} +
           drawing.properties() + border_property(border);
  }

  Plan plan(const Format& format) const {
    const std::vector<double> bell =
        gaussian_bell(sigma, radius == kFromSigma ? gaussian_radius(sigma) : std::max(radius, 1));
    const int zero = ceil_div(format.black + format.white, 2) - format.black;
    return drawing.plan(
        format, border,
        Laplacian{.bell = to_weights(bell),
                  .curve = to_weights(curve_of(bell)),
                  .drawing = drawing.on(format),
                  .is_signed = output == LaplacianOutput::with_sign && drawing.threshold == 0,
                  .zero_level = static_cast<float>(zero) + 0.5F});
  }

  const char* caveat(const Format& format) const { return drawing.caveat(format); }

 private:
  /// The second derivative of the bell, shifted so that it sums to 0 at any reach.
  std::vector<double> curve_of(std::vector<double> bell) const {
    const int reach = static_cast<int>(bell.size()) / 2;
    double variance = 0;
    for (int i = -reach; i <= reach; ++i) variance += i * i * bell[reach + i];
    for (int i = -reach; i <= reach; ++i) bell[reach + i] *= (i * i - variance) / (sigma * sigma);
    return bell;
  }
};

}  // namespace cufilters
