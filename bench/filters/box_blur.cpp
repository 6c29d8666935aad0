// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {
namespace {

Row box(int radius, Target target, const NppRoutes& npp = {}) {
  return {"box radius " + std::to_string(radius), kGray8, BoxBlurSettings{.radius = radius}, target,
          npp};
}

NppRoutes box_routes(int radius) {
  NppRoutes routes = routes_at(radius, NppRoute::box_border, NppRoute::row_then_column);
  routes.push_back(NppRoute::box_border_advanced);
  return routes;
}

Row box_8(int radius) {
  return box(radius, kBesidePeer, box_routes(radius));
}

}  // namespace

template <>
Rows rows_of<BoxBlurSettings>() {
  return {.gpu = {box(1, copies(1.5), box_routes(1)), box(2, copies(1.8), box_routes(2)),
                  box(7, copies(2), box_routes(7)), box(31, copies(2.5), box_routes(31))},
          .cpu = {box(1, beats_peer(2)), box(7, beats_peer(2)), box(31, beats_peer(2))},
          .scaling = {box(31, kBesidePeer)},
          .faces = {{"box radius 15", "NV12", BoxBlurSettings{.radius = 15}, {}}},
          .sweeps = {{"box", "Box, 8 bits", stops_at({200, 256, 512, 1024}, box_8)}}};
}

}  // namespace cufilters::bench
