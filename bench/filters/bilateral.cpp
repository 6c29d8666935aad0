// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {
namespace {

Row bilateral(int radius, const char* format, Target target, const NppRoutes& npp = {}) {
  return {"bilateral radius " + std::to_string(radius), format,
          BilateralSettings{.sigma = radius / 1.5, .radius = radius}, target, npp};
}

}  // namespace

template <>
Rows rows_of<BilateralSettings>() {
  const NppRoutes npp{NppRoute::bilateral_gauss_border};
  return {.gpu = {bilateral(2, kGray8, beats_npp(4), npp), bilateral(4, kGray8, beats_npp(4), npp),
                  bilateral(7, kGray8, beats_npp(4), npp), bilateral(4, kGray16, kBesidePeer, npp),
                  bilateral(4, "RGB", kBesidePeer), bilateral(4, "RGBA", kBesideCopy)},
          .cpu = {bilateral(2, kGray8, beats_peer(2)), bilateral(4, kGray8, beats_peer(2)),
                  bilateral(7, kGray8, beats_peer(2)), bilateral(4, kGray16, kBesidePeer),
                  bilateral(4, "RGB", beats_peer(2))},
          .scaling = {bilateral(4, kGray8, kBesidePeer)}};
}

}  // namespace cufilters::bench
