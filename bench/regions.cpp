// SPDX-License-Identifier: LGPL-2.1-or-later
#include <string>

#include "bench/faces.h"
#include "bench/markdown.h"
#include "bench/sections.h"

namespace cufilters::bench {

bool print_regions(Hardware hardware, const Options& options) {
  Options at_1080p = options;
  at_1080p.size = k1080p;
  const auto bench = make_bench(hardware, at_1080p);
  Table table("Fifty moving rectangles of " + size_text(kFace) + ": " + bench->title(),
              {"Row", "Whole frame µs:", "Rectangles µs:", "Copy µs:"}, options);
  for (Row row : all_rows().faces) {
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
