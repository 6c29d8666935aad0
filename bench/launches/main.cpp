// SPDX-License-Identifier: LGPL-2.1-or-later
// Counts the launches and uploads that each filter takes for one frame, and fails if that grows
// with the number of rectangles, or they add more than they must. It needs no GPU.
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <variant>

#include "bench/faces.h"
#include "bench/markdown.h"
#include "cuda/runtime/backend.h"
#include "cuda/runtime/context.h"
#include "tests/dry/dry_runtime.h"
#include "tests/filters/filter.h"
#include "tests/support/runner.h"

namespace cufilters::bench {
namespace {

/// Their upload and the blend; and weights for levels, which measures only within them.
int most_for_regions(const test::Settings& settings) {
  const bool is_levels = std::holds_alternative<LevelsSettings>(settings) ||
                         std::holds_alternative<test::LevelsConversion>(settings);
  return is_levels ? 3 : 2;
}

int launches_for(const test::Settings& settings, int rectangles) {
  const test::VideoInfo info("NV12", k1080p.width, k1080p.height);
  const test::FrameLayout layout = test::make_layout(info);
  const auto context = test::dry_context();
  const Allocation source = cuda::allocate_device(context, layout.size);
  const Allocation target = cuda::allocate_device(context, layout.size);
  test::Filtering filtering(cuda::make_backend(context, nullptr));
  MovingBoxes boxes({.filter = "",
                     .format = "NV12",
                     .settings = settings,
                     .target = kBesideCopy,
                     .rectangles = faces(rectangles)},
                    info);
  filtering.plan = test::plan_for(settings, info, boxes.use());
  const auto operations_after_frame = [&] {
    filtering.regions = boxes.next();
    filtering.run(layout.source_at(source.get()), layout.target_at(target.get()));
    return test::dry_runtime().launches + test::dry_runtime().copies;
  };
  // Only the first frame uploads coefficients.
  const int before = operations_after_frame();
  return operations_after_frame() - before;
}

Cells count_launches(const test::Settings& settings) {
  const int whole = launches_for(settings, 0);
  if (whole == 0) throw std::runtime_error("no launch was seen");
  const int for_one = launches_for(settings, 1);
  Cells cells{std::to_string(whole), std::to_string(for_one)};
  for (const int count : {50, 500}) {
    const int launches = launches_for(settings, count);
    if (launches != for_one || launches > whole + most_for_regions(settings)) {
      throw std::runtime_error(std::to_string(count) + " rectangles take " +
                               std::to_string(launches) + " launches, and the whole frame " +
                               std::to_string(whole));
    }
    cells.push_back(std::to_string(launches));
  }
  return cells;
}

bool print_launches() {
  Table table(
      "Launches and uploads for a frame of 1080p NV12, with rectangles of " + size_text(kFace),
      {"Filter", "Whole frame:", "One:", "50:", "500:"}, {});
  for (const test::FilterCases& filter : test::all_filters()) {
    if (!filter.takes_regions) continue;
    for (const test::Settings& settings : filter.typical) {
      table.add(test::describe(settings).substr(0, 40), [&] { return count_launches(settings); });
    }
  }
  return table.all_right();
}

}  // namespace
}  // namespace cufilters::bench

int main() {
  return cufilters::bench::print_launches() ? EXIT_SUCCESS : EXIT_FAILURE;
}
