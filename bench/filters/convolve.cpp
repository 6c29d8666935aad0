// SPDX-License-Identifier: LGPL-2.1-or-later
#include <sstream>

#include "bench/rows.h"
#include "tests/support/kernels.h"

namespace cufilters::bench {
namespace {

Row kernel(int side, Target target, const NppRoutes& npp = {}) {
  std::ostringstream name;
  name << "kernel " << side << 'x' << side;
  return {name.str(), kGray8, ConvolveSettings{.kernel = test::lopsided_kernel(side, side)}, target,
          npp};
}

}  // namespace

template <>
Rows rows_of<ConvolveSettings>() {
  return {.gpu = {kernel(3, beats_npp(1.25), {NppRoute::filter_border}),
                  kernel(5, beats_npp(1.25), {NppRoute::filter_border}),
                  kernel(31, kBesidePeer, {NppRoute::filter_border})},
          .cpu = {kernel(3, kBesidePeer),
                  kernel(5, kBesidePeer),
                  {"separable kernel 9x9", kGray8,
                   ConvolveSettings{.horizontal = test::lopsided_taps(9),
                                    .vertical = test::lopsided_taps(9)},
                   kBesidePeer}}};
}

}  // namespace cufilters::bench
