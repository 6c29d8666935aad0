// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {

template <>
Rows rows_of<EnhanceSettings>() {
  return {.gpu = {{"enhance defaults", kGray8, EnhanceSettings{}, copies(12)}},
          .cpu = {{"enhance defaults", kGray8, EnhanceSettings{}, copies(60)}},
          .scaling = {{"enhance defaults", kGray8, EnhanceSettings{}, kBesidePeer}}};
}

}  // namespace cufilters::bench
