// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {

template <>
Rows rows_of<LaplacianSettings>() {
  return {.gpu = {{"laplacian 13x13",
                   kGray8,
                   LaplacianSettings{},
                   beats_npp(10),
                   {NppRoute::filter_border}}},
          .cpu = {{"laplacian 13x13", kGray8, LaplacianSettings{}, kBesidePeer}},
          .scaling = {{"laplacian 13x13", kGray8, LaplacianSettings{}, kBesidePeer}}};
}

}  // namespace cufilters::bench
