// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/support/settings.h"

namespace cufilters::bench {

/// A ratio to something timed in the same run, so that it holds on any machine.
struct Target {
  enum class Kind {
    copies,         // at most `ratio` times a copy of the frame
    beats_npp,      // at least `ratio` times as fast as NPP
    beats_peer,     // at least `ratio` times as fast as the best peer
    beats_ffmpeg,   // the same, but only with FFmpeg among them, since the others are far behind
    gray_per_byte,  // for each byte, at most `ratio` times the gray plane of that depth
  };

  Kind kind;
  std::optional<double> ratio;  // without one, the comparison is only shown
};

/// A way to do a row's job with NPP.
enum class NppRoute {
  median,
  median_border,
  box_border,
  box_border_advanced,
  gauss_advanced_border,
  row_then_column,
  sobel_border,
  filter_border,
};

/// The fastest that were found.
using NppRoutes = std::vector<NppRoute>;

struct Row {
  std::string filter;
  std::string format;
  test::Settings settings;
  Target target;
  NppRoutes npp{};
  bool quick_by_definition = true;      // else the definition is too slow to check against
  std::vector<Rectangle> rectangles{};  // that it is confined to, if any

  std::string name() const { return filter + ' ' + format; }
  std::optional<Regions> regions() const {
    return rectangles.empty() ? std::nullopt : std::optional(Regions{rectangles});
  }
};

std::vector<Row> gpu_rows();
std::vector<Row> cpu_rows();
/// Filters that are bound by arithmetic on a CPU.
std::vector<Row> scaling_rows();

/// One filter at ever larger radii.
struct Sweep {
  struct Stop {
    int radius;
    Row row;
  };

  std::string name;  // for its files
  std::string title;
  std::vector<Stop> stops;
};

std::vector<Sweep> sweeps();

}  // namespace cufilters::bench
