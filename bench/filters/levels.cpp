// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

namespace cufilters::bench {
namespace {

std::vector<Row> levels_rows(Target at_8_bits, Target at_16_bits) {
  std::vector<Row> rows = with_flat_and_noise({{"levels", kGray8, LevelsSettings{}, at_8_bits},
                                               {"levels", kGray16, LevelsSettings{}, at_16_bits}});
  rows.push_back({"levels gamma 2.2", kGray8, LevelsSettings{.gamma = 2.2}, at_8_bits});
  rows.push_back({"levels gamma 2.2", kGray16, LevelsSettings{.gamma = 2.2}, at_16_bits});
  const test::LevelsConversion coloured{{.colormap = Colormap::inferno}, "NV12"};
  rows.push_back({"levels to inferno NV12 from", kGray16, coloured, kBesideCopy});
  return rows;
}

}  // namespace

template <>
Rows rows_of<LevelsSettings>() {
  return {.gpu = levels_rows(copies(2.5), copies(3.5)), .cpu = levels_rows(copies(4), copies(4))};
}

}  // namespace cufilters::bench
