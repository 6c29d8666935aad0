// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

#include <sstream>
#include <utility>

#include "tests/support/kernels.h"

namespace cufilters::bench {
namespace {

constexpr const char* kGray8 = "GRAY8";
constexpr const char* kGray16 = "GRAY16_LE";

constexpr Target kBesidePeer{Target::Kind::beats_peer, std::nullopt};
constexpr Target kBesideGray{Target::Kind::gray_per_byte, std::nullopt};

Target copies(double ratio) {
  return {Target::Kind::copies, ratio};
}

Target beats_npp(double ratio) {
  return {Target::Kind::beats_npp, ratio};
}

Target beats_peer(double ratio) {
  return {Target::Kind::beats_peer, ratio};
}

Target beats_ffmpeg(double ratio) {
  return {Target::Kind::beats_ffmpeg, ratio};
}

/// NPP filters all four channels of RGBA, so we do too.
test::Settings with_alpha(const test::Settings& settings) {
  return test::with_components(settings, {.filter_alpha = true});
}

Row median(int radius, const char* format, Target target, const NppRoutes& npp = {}) {
  return {"median radius " + std::to_string(radius), format,
          with_alpha(MedianSettings{.radius = radius}), target, npp};
}

Row box(int radius, Target target, const NppRoutes& npp = {}) {
  return {"box radius " + std::to_string(radius), kGray8, BoxBlurSettings{.radius = radius}, target,
          npp};
}

Row gaussian(double sigma, const char* format, Target target, const NppRoutes& npp = {}) {
  std::ostringstream name;
  name << "gaussian sigma " << sigma;
  return {name.str(), format, with_alpha(BlurSettings{.sigma = sigma}), target, npp};
}

test::Convolution square_kernel(int side) {
  return {.kernel = test::lopsided_kernel(side, side)};
}

Row kernel(int side, Target target, const NppRoutes& npp = {}) {
  std::ostringstream name;
  name << "kernel " << side << 'x' << side;
  return {name.str(), kGray8, square_kernel(side), target, npp};
}

void add_defaults_in_colour(std::vector<Row>& rows) {
  const std::vector<std::pair<std::string, test::Settings>> filters{
      {"median", MedianSettings{}},   {"box", BoxBlurSettings{}},
      {"gaussian", BlurSettings{}},   {"sobel", SobelSettings{}},
      {"enhance", EnhanceSettings{}}, {"gray", GraySettings{}},
      {"lines", LinesSettings{}},     {"laplacian", LaplacianSettings{}},
      {"sharpen", SharpenSettings{}}, {"kernel 3x3", square_kernel(3)},
  };
  for (const auto& [name, settings] : filters) {
    for (const char* format : {"NV12", "P010_10LE", "RGB", "RGBA"}) {
      rows.push_back({name + " defaults", format, settings, {Target::Kind::gray_per_byte, 1.25}});
    }
  }
}

template <typename MakeRow>
std::vector<Sweep::Stop> stops_at(const std::vector<int>& larger_radii, MakeRow make_row) {
  constexpr int kLargestQuickRadius = 15;
  std::vector<int> radii{1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 12,
                         15, 16, 23, 31, 32, 47, 63, 64, 95, 127};
  radii.insert(radii.end(), larger_radii.begin(), larger_radii.end());
  std::vector<Sweep::Stop> stops;
  for (const int radius : radii) {
    stops.push_back({radius, make_row(radius)});
    stops.back().row.quick_by_definition = radius <= kLargestQuickRadius;
  }
  return stops;
}

/// NPP's routes that take the whole window are tried only as far as they might win.
NppRoutes routes_at(int radius, NppRoute whole_window, NppRoute two_passes) {
  return radius <= 16 ? NppRoutes{whole_window, two_passes} : NppRoutes{two_passes};
}

NppRoutes box_routes(int radius) {
  NppRoutes routes = routes_at(radius, NppRoute::box_border, NppRoute::row_then_column);
  routes.push_back(NppRoute::box_border_advanced);
  return routes;
}

}  // namespace

std::vector<Row> gpu_rows() {
  std::vector<Row> rows{
      median(1, kGray8, copies(1.5), {NppRoute::median_border}),
      median(2, kGray8, beats_npp(4), {NppRoute::median_border}),
      median(3, kGray8, beats_npp(10), {NppRoute::median}),
      median(4, kGray8, beats_npp(20), {NppRoute::median}),
      median(7, kGray8, beats_npp(20), {NppRoute::median}),
      median(15, kGray8, beats_npp(300), {NppRoute::median}),
      median(1, kGray16, beats_npp(4), {NppRoute::median}),
      median(2, kGray16, beats_npp(4), {NppRoute::median}),
      median(3, kGray16, beats_npp(10), {NppRoute::median}),
      median(7, kGray16, beats_npp(10), {NppRoute::median}),
      median(1, "RGBA", beats_npp(4), {NppRoute::median}),
      median(2, "RGBA", beats_npp(4), {NppRoute::median}),
      box(1, copies(1.5), box_routes(1)),
      box(2, copies(1.8), box_routes(2)),
      box(7, copies(2), box_routes(7)),
      box(31, copies(2.5), box_routes(31)),
      gaussian(0.75, kGray8, beats_npp(2),
               {NppRoute::gauss_advanced_border, NppRoute::row_then_column}),
      gaussian(2.25, kGray8, beats_npp(5), {NppRoute::row_then_column}),
      gaussian(7.5, kGray8, beats_npp(5), {NppRoute::row_then_column}),
      gaussian(0.75, "RGBA", beats_npp(3), {NppRoute::gauss_advanced_border}),
      gaussian(2.25, "RGBA", beats_npp(3), {NppRoute::gauss_advanced_border}),
      gaussian(50, kGray8, copies(20), {NppRoute::row_then_column}),
      gaussian(250, kGray8, copies(20), {NppRoute::row_then_column}),
      {"sobel magnitude", kGray8, SobelSettings{}, copies(1.7), {NppRoute::sobel_border}},
      {"lines in all directions", kGray8, LinesSettings{}, copies(2)},
      {"gray in the same format", "RGBA", GraySettings{}, copies(1.15)},
      {"laplacian 13x13", kGray8, LaplacianSettings{}, beats_npp(10), {NppRoute::filter_border}},
      kernel(3, beats_npp(1.25), {NppRoute::filter_border}),
      kernel(5, beats_npp(1.25), {NppRoute::filter_border}),
      {"enhance defaults", kGray8, EnhanceSettings{}, copies(12)},
      kernel(31, kBesidePeer, {NppRoute::filter_border}),
      gaussian(7.5, kGray16, kBesidePeer),
  };
  add_defaults_in_colour(rows);
  rows.push_back({"median defaults", "YUY2", MedianSettings{}, kBesideGray});
  rows.push_back({"sobel defaults", "YUY2", SobelSettings{}, kBesideGray});
  return rows;
}

std::vector<Row> cpu_rows() {
  return {
      median(1, kGray8, beats_peer(1.5)),
      median(2, kGray8, beats_peer(1.5)),
      median(3, kGray8, beats_peer(10)),
      median(7, kGray8, beats_peer(2)),
      median(15, kGray8, beats_peer(2)),
      median(1, kGray16, beats_peer(1.3)),
      median(2, kGray16, beats_peer(1.3)),
      box(1, beats_peer(2)),
      box(7, beats_peer(2)),
      box(31, beats_peer(2)),
      gaussian(0.75, kGray8, beats_peer(2)),
      gaussian(1.5, kGray8, kBesidePeer),
      gaussian(2.25, kGray8, beats_peer(2)),
      gaussian(7.5, kGray8, beats_ffmpeg(1)),
      gaussian(50, kGray8, beats_ffmpeg(1.5)),
      {"sobel magnitude", kGray8, SobelSettings{}, beats_peer(5)},
      {"lines in all directions", kGray8, LinesSettings{}, kBesidePeer},
      {"gray in the same format", "RGB", GraySettings{}, kBesidePeer},
      {"laplacian 13x13", kGray8, LaplacianSettings{}, kBesidePeer},
      kernel(3, kBesidePeer),
      kernel(5, kBesidePeer),
      {"separable kernel 9x9", kGray8,
       test::Convolution{.horizontal = test::lopsided_taps(9), .vertical = test::lopsided_taps(9)},
       kBesidePeer},
      {"sharpen defaults", kGray8, SharpenSettings{}, kBesidePeer},
      {"enhance defaults", kGray8, EnhanceSettings{}, copies(60)},
  };
}

std::vector<Row> scaling_rows() {
  return {
      median(2, kGray8, kBesidePeer),
      median(7, kGray8, kBesidePeer),
      median(7, kGray16, kBesidePeer),
      box(31, kBesidePeer),
      gaussian(2.25, kGray8, kBesidePeer),
      gaussian(50, kGray8, kBesidePeer),
      {"sobel magnitude", kGray8, SobelSettings{}, kBesidePeer},
      {"laplacian 13x13", kGray8, LaplacianSettings{}, kBesidePeer},
      {"enhance defaults", kGray8, EnhanceSettings{}, kBesidePeer},
  };
}

std::vector<Sweep> sweeps() {
  const auto median_8 = [](int radius) {
    return median(radius, kGray8, kBesidePeer,
                  {radius <= 2 ? NppRoute::median_border : NppRoute::median});
  };
  const auto median_16 = [](int radius) {
    return median(radius, kGray16, kBesidePeer, {NppRoute::median});
  };
  const auto box_8 = [](int radius) { return box(radius, kBesidePeer, box_routes(radius)); };
  const auto gaussian_8 = [](int radius) {
    return gaussian(radius / 4.0, kGray8, kBesidePeer,
                    routes_at(radius, NppRoute::gauss_advanced_border, NppRoute::row_then_column));
  };
  const std::vector wide{200, 256, 512, 1024};
  return {
      {"median-8", "Median, 8 bits", stops_at({}, median_8)},
      {"median-16", "Median, 16 bits", stops_at({}, median_16)},
      {"box", "Box, 8 bits", stops_at(wide, box_8)},
      {"gaussian", "Gaussian (radius = 4 sigma), 8 bits", stops_at(wide, gaussian_8)},
  };
}

}  // namespace cufilters::bench
