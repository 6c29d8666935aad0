// SPDX-License-Identifier: LGPL-2.1-or-later
#include <sstream>

#include "bench/rows.h"

namespace cufilters::bench {
namespace {

// NPP filters all four channels of RGBA, so we do too.
Row gaussian(double sigma, const char* format, Target target, const NppRoutes& npp = {}) {
  std::ostringstream name;
  name << "gaussian sigma " << sigma;
  return {name.str(), format, BlurSettings{{.filter_alpha = true}, sigma}, target, npp};
}

Row gaussian_8(int radius) {
  return gaussian(radius / 4.0, kGray8, kBesidePeer,
                  routes_at(radius, NppRoute::gauss_advanced_border, NppRoute::row_then_column));
}

}  // namespace

template <>
Rows rows_of<BlurSettings>() {
  return {.gpu = {gaussian(0.75, kGray8, beats_npp(2),
                           {NppRoute::gauss_advanced_border, NppRoute::row_then_column}),
                  gaussian(2.25, kGray8, beats_npp(5), {NppRoute::row_then_column}),
                  gaussian(7.5, kGray8, beats_npp(5), {NppRoute::row_then_column}),
                  gaussian(0.75, "RGBA", beats_npp(3), {NppRoute::gauss_advanced_border}),
                  gaussian(2.25, "RGBA", beats_npp(3), {NppRoute::gauss_advanced_border}),
                  gaussian(50, kGray8, copies(20), {NppRoute::row_then_column}),
                  gaussian(250, kGray8, copies(20), {NppRoute::row_then_column}),
                  gaussian(7.5, kGray16, copies(3.5))},
          .cpu = {gaussian(0.75, kGray8, beats_peer(2)), gaussian(1.5, kGray8, kBesidePeer),
                  gaussian(1.8, kGray8, beats_peer(2.5)), gaussian(2.25, kGray8, beats_peer(2)),
                  gaussian(7.5, kGray8, beats_ffmpeg(1)), gaussian(50, kGray8, beats_ffmpeg(1.5))},
          .scaling = {gaussian(2.25, kGray8, kBesidePeer), gaussian(50, kGray8, kBesidePeer)},
          .faces = {{"gaussian sigma 6", "NV12", BlurSettings{.sigma = 6}, {}},
                    {"gaussian sigma 12", "NV12", BlurSettings{.sigma = 12}, {}}},
          .sweeps = {{"gaussian", "Gaussian (radius = 4 sigma), 8 bits",
                      stops_at({200, 256, 512, 1024}, gaussian_8)}}};
}

}  // namespace cufilters::bench
