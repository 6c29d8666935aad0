// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {
namespace {

// NPP filters all four channels of RGBA, so we do too.
Row median(int radius, const char* format, Target target, const NppRoutes& npp = {}) {
  return {"median radius " + std::to_string(radius), format,
          MedianSettings{{.filter_alpha = true}, radius}, target, npp};
}

Row median_8(int radius) {
  return median(radius, kGray8, kBesidePeer,
                {radius <= 2 ? NppRoute::median_border : NppRoute::median});
}

Row median_16(int radius) {
  return median(radius, kGray16, kBesidePeer, {NppRoute::median});
}

}  // namespace

template <>
Rows rows_of<MedianSettings>() {
  return {.gpu = {median(1, kGray8, copies(1.5), {NppRoute::median_border}),
                  median(2, kGray8, beats_npp(6), {NppRoute::median_border}),
                  median(3, kGray8, beats_npp(10), {NppRoute::median}),
                  median(4, kGray8, beats_npp(20), {NppRoute::median}),
                  median(7, kGray8, beats_npp(75), {NppRoute::median}),
                  median(15, kGray8, beats_npp(300), {NppRoute::median}),
                  median(1, kGray16, beats_npp(4), {NppRoute::median}),
                  median(2, kGray16, beats_npp(4), {NppRoute::median}),
                  median(3, kGray16, beats_npp(10), {NppRoute::median}),
                  median(7, kGray16, beats_npp(10), {NppRoute::median}),
                  median(1, "RGBA", beats_npp(4), {NppRoute::median}),
                  median(2, "RGBA", beats_npp(4), {NppRoute::median}),
                  {"median defaults", "YUY2", MedianSettings{}, kBesideGray},
                  {"median defaults", "RGBA64_LE", MedianSettings{}, kBesideGray}},
          .cpu = {median(1, kGray8, beats_peer(1.5)), median(2, kGray8, beats_peer(1.5)),
                  median(3, kGray8, beats_peer(10)), median(7, kGray8, beats_peer(2)),
                  median(15, kGray8, beats_peer(2)), median(1, kGray16, beats_peer(1.3)),
                  median(2, kGray16, beats_peer(1.3))},
          .scaling = {median(2, kGray8, kBesidePeer), median(7, kGray8, kBesidePeer),
                      median(7, kGray16, kBesidePeer)},
          .faces = {{"median radius 7", "NV12", MedianSettings{.radius = 7}, {}}},
          .sweeps = {{"median-8", "Median, 8 bits", stops_at({}, median_8)},
                     {"median-16", "Median, 16 bits", stops_at({}, median_16)}}};
}

}  // namespace cufilters::bench
