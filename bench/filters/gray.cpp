// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {

template <>
Rows rows_of<GraySettings>() {
  return {.gpu = {{"gray in the same format", "RGBA", GraySettings{}, copies(1.15)}},
          .cpu = {{"gray in the same format", "RGB", GraySettings{}, kBesidePeer},
                  {"gray to GRAY8 from", "RGB", test::GrayConversion{}, beats_peer(1.3)}}};
}

}  // namespace cufilters::bench
