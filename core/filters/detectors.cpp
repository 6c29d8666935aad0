// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/filters.h"
#include "core/frame/integers.h"
#include "filters/common/colormap.h"
#include "filters/common/gaussian.h"
#include "filters/common/luma.h"
#include "filters/common/weights.h"

namespace cufilters {
namespace {

constexpr LumaMatrix kMatrix = LumaMatrix::bt601;

/// `unit` is the strength of a response of 1.
template <typename Settings>
Drawing drawing_of(const Settings& settings, const Format& format, double unit = 1) {
  const int range = format.white - format.black;
  return {static_cast<float>(settings.scale / unit), settings.threshold > 0,
          static_cast<float>(settings.threshold * range), format.black, range};
}

PlaneId luma_plane(Planner& planner, const Format& format) {
  if (format.has(Component::luma)) return planner.isolate(Component::luma);
  const PlaneId luma = planner.new_plane();
  planner.compose(luma, luma_recipe(planner, format, kMatrix));
  return luma;
}

/// Returns the plane that takes the gray levels.
PlaneId show_gray(Planner& planner, const Format& format) {
  if (format.has(Component::luma)) {
    set_neutral_chroma(planner, format);
    return planner.place_for(Component::luma);
  }
  const PlaneId levels = planner.new_plane();
  for (const Component colour : kRgb)
    planner.set(colour, Compose::Move{planner.samples_of(levels)});
  return levels;
}

PlaneId show_in_colour(Planner& planner, const Format& format) {
  constexpr std::array kYuv{Component::luma, Component::cb, Component::cr};
  const PlaneId levels = planner.new_plane();
  for (const Component component : format.has(Component::luma) ? kYuv : kRgb) {
    const PlaneFormat own = planner.format_of(component);
    Compose::Samples samples = planner.samples_of(levels);
    if (own.halved_x) samples.step = 2;
    planner.set(component, Compose::Lookup{samples, own.halved_x, own.halved_y,
                                           brewer_table(component, format)});
  }
  return levels;
}

template <typename Settings, typename Detector>
Plan plan_detector(const Settings& settings, const Format& format, Detector op) {
  Planner planner(format, settings.border);
  const bool in_colour = settings.colormap == Colormap::brewer && !format.is_gray();
  if constexpr (requires { op.luma_weights; }) {
    if (!in_colour && is_packed_rgb8(format)) {
      op.luma_weights = channel_weights(format.planes[0], kMatrix);
      planner.filter_plane(0, op, format.planes[0].channels_where(is_rgb));
      return std::move(planner).finish();
    }
  }
  const PlaneId luma = luma_plane(planner, format);
  const PlaneId levels = in_colour ? show_in_colour(planner, format) : show_gray(planner, format);
  planner.add(std::move(op), {luma}, levels);
  return std::move(planner).finish();
}

/// The second derivative of the bell, shifted so that it sums to 0 at any radius.
std::vector<double> curve_of(std::vector<double> bell, double sigma) {
  const int radius = static_cast<int>(bell.size()) / 2;
  double variance = 0;
  for (int i = -radius; i <= radius; ++i) variance += i * i * bell[radius + i];
  for (int i = -radius; i <= radius; ++i) bell[radius + i] *= (i * i - variance) / (sigma * sigma);
  return bell;
}

}  // namespace

Plan make_plan(const SobelSettings& settings, const Format& format) {
  return plan_detector(settings, format,
                       Sobel{.luma_weights = {},
                             .keep_x = settings.gradient == Gradient::y ? 0.0F : 1.0F,
                             .keep_y = settings.gradient == Gradient::x ? 0.0F : 1.0F,
                             .drawing = drawing_of(settings, format)});
}

Plan make_plan(const LinesSettings& settings, const Format& format) {
  // As floats both reciprocals are a little too large, so halves still round up.
  const int unit = settings.direction == Direction::mean ? 24 : 6;
  return plan_detector(settings, format,
                       Lines{.luma_weights = {},
                             .direction = settings.direction,
                             .bright = settings.polarity != Polarity::dark,
                             .dark = settings.polarity != Polarity::bright,
                             .drawing = drawing_of(settings, format, unit)});
}

Plan make_plan(const LaplacianSettings& settings, const Format& format) {
  const int radius = settings.radius == LaplacianSettings::kFromSigma
                         ? gaussian_radius(settings.sigma)
                         : std::max(settings.radius, 1);
  const std::vector<double> bell = gaussian_bell(settings.sigma, radius);
  const int zero = ceil_div(format.black + format.white, 2) - format.black;
  return plan_detector(settings, format,
                       Laplacian{.bell = to_weights(bell),
                                 .curve = to_weights(curve_of(bell, settings.sigma)),
                                 .drawing = drawing_of(settings, format),
                                 .is_signed = settings.output == LaplacianOutput::with_sign &&
                                              settings.threshold == 0,
                                 .zero_level = static_cast<float>(zero) + 0.5F});
}

}  // namespace cufilters
