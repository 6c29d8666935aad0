// SPDX-License-Identifier: LGPL-2.1-or-later
#include <string>
#include <vector>

#include "bench/faces.h"
#include "bench/markdown.h"
#include "bench/sections.h"

namespace cufilters::bench {

bool print_regions(Hardware hardware, const Options& options) {
  Options at_1080p = options;
  at_1080p.size = k1080p;
  const auto bench = make_bench(hardware, at_1080p);
  Table table("Fifty rectangles of " + size_text(kFace) + ": " + bench->title(),
              {"Row", "Whole frame µs:", "Rectangles µs:", "Copy µs:"}, options);
  const std::vector<Row> rows{{"box radius 15", "NV12", BoxBlurSettings{.radius = 15}, {}},
                              {"gaussian sigma 6", "NV12", BlurSettings{.sigma = 6}, {}},
                              {"gaussian sigma 12", "NV12", BlurSettings{.sigma = 12}, {}},
                              {"median radius 7", "NV12", MedianSettings{.radius = 7}, {}}};
  for (Row row : rows) {
    table.add(row.name(), [&] {
      const Measurement whole = bench->measure(row);
      row.rectangles = faces(50);
      return Cells{time_text(whole.ours), time_text(bench->measure(row).ours),
                   time_text(whole.copy)};
    });
  }
  return table.all_right();
}

}  // namespace cufilters::bench
