// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {

// bench/denoise/compare.py times it beside other denoisers.
template <>
Rows rows_of<DenoiseSettings>() {
  Rows rows;
  for (const char* format : {kGray8, "NV12"}) {
    for (const auto& [name, settings] :
         {std::pair{"denoise fast", DenoiseSettings{.quality = DenoiseQuality::fast}},
          {"denoise normal", {}},
          {"denoise best", {.quality = DenoiseQuality::best}},
          {"denoise alone", {.temporal = false}}}) {
      rows.gpu.push_back({name, format, settings, kBesideCopy});
    }
  }
  rows.gpu.push_back({"denoise normal", "RGBA", DenoiseSettings{}, kBesideCopy});
  for (Row& row : rows.gpu) row.scene = Scene::footage;
  rows.cpu = rows.gpu;
  rows.scaling = {rows.cpu.back()};
  return rows;
}

}  // namespace cufilters::bench
