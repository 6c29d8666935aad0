// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {

template <>
Rows rows_of<LinesSettings>() {
  return {.gpu = {{"lines in all directions", kGray8, LinesSettings{}, copies(2)}},
          .cpu = {{"lines in all directions", kGray8, LinesSettings{}, kBesidePeer}}};
}

}  // namespace cufilters::bench
