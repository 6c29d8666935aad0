// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {

template <>
Rows rows_of<SobelSettings>() {
  return {
      .gpu = {{"sobel magnitude", kGray8, SobelSettings{}, copies(1.7), {NppRoute::sobel_border}},
              {"sobel defaults", "YUY2", SobelSettings{}, kBesideGray}},
      .cpu = {{"sobel magnitude", kGray8, SobelSettings{}, beats_peer(5)}},
      .scaling = {{"sobel magnitude", kGray8, SobelSettings{}, kBesidePeer}}};
}

}  // namespace cufilters::bench
