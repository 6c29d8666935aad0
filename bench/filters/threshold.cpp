// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {
namespace {

Row otsu(const char* format, Target target) {
  return {"threshold otsu", format, ThresholdSettings{}, target};
}

Row adaptive(int radius, Target target) {
  return {"threshold adaptive radius " + std::to_string(radius), kGray8,
          ThresholdSettings{.method = ThresholdMethod::adaptive, .radius = radius}, target};
}

Row adaptive_beside_box(int radius) {
  Row row = adaptive(radius, {Target::Kind::baseline, 1.2});
  row.baseline = {"cuboxblur", BoxBlurSettings{.radius = radius}};
  row.npp = {NppRoute::threshold_adaptive_box_border, NppRoute::row_then_column_then_compare};
  return row;
}

}  // namespace

template <>
Rows rows_of<ThresholdSettings>() {
  Rows rows{
      .gpu = with_flat_and_noise({otsu(kGray8, copies(2.5)), otsu(kGray16, copies(3.5))}),
      .cpu = with_flat_and_noise({otsu(kGray8, beats_peer(2)), otsu(kGray16, beats_peer(2))})};
  for (const int radius : {5, 15}) {
    rows.gpu.push_back(adaptive_beside_box(radius));
    rows.cpu.push_back(adaptive(radius, beats_peer(2)));
  }
  return rows;
}

}  // namespace cufilters::bench
