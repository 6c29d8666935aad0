// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {

template <>
Rows rows_of<RedactSettings>() {
  using Style = RedactSettings::Style;
  Rows rows;
  rows.gpu = rows.cpu = {{"redact blur", kGray8, RedactSettings{}, kBesideCopy}};
  rows.faces = {{"redact blur", "NV12", RedactSettings{}, kBesideCopy},
                {"redact pixelate", "NV12", RedactSettings{.style = Style::pixelate}, kBesideCopy},
                {"redact fill", "NV12", RedactSettings{.style = Style::fill}, kBesideCopy},
                {"redact blur, in fading ellipses", "NV12", RedactSettings{}, kBesideCopy}};
  for (Row& row : rows.faces) row.regions.margin = RedactSettings::kRegionDefaults.margin;
  rows.faces.back().regions.shape = Shape::ellipse;
  rows.faces.back().regions.feather = 0.1;
  return rows;
}

}  // namespace cufilters::bench
