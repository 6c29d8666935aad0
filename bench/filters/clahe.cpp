// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {
namespace {

Row clahe(const char* format, Target target) {
  return {"clahe 8x8", format, ClaheSettings{}, target};
}

}  // namespace

template <>
Rows rows_of<ClaheSettings>() {
  return {.gpu = with_flat_and_noise({clahe(kGray8, copies(4)), clahe(kGray16, copies(4))}),
          .cpu = with_flat_and_noise({clahe(kGray8, beats_peer(2)), clahe(kGray16, kBesideCopy)}),
          .scaling = {clahe(kGray8, kBesidePeer)}};
}

}  // namespace cufilters::bench
