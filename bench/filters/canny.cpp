// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {
namespace {

Row unblurred(Target target, const NppRoutes& npp = {}) {
  return {"canny sigma 0", kGray8, CannySettings{.sigma = 0}, target, npp};
}

std::vector<Row> canny_rows(const Row& usual) {
  Row winding = on_scene(usual, Scene::winding_edge, 3);
  winding.npp.clear();  // NPP does not follow an edge
  // After the blur, the picture has no edge as strong as the default levels.
  const CannySettings blurred{.low = 0.1, .high = 0.25};
  return {usual,
          on_scene(usual, Scene::noise, std::nullopt),
          winding,
          {"canny sigma 1.4", kGray8, blurred, kBesidePeer}};
}

}  // namespace

template <>
Rows rows_of<CannySettings>() {
  return {.gpu = canny_rows(unblurred(beats_npp(2), {NppRoute::canny_border})),
          .cpu = canny_rows(unblurred(beats_peer(2))),
          .scaling = {unblurred(kBesidePeer)}};
}

}  // namespace cufilters::bench
