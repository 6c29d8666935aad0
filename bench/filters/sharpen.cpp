// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {

template <>
Rows rows_of<SharpenSettings>() {
  return {.gpu = {}, .cpu = {{"sharpen defaults", kGray8, SharpenSettings{}, kBesidePeer}}};
}

}  // namespace cufilters::bench
