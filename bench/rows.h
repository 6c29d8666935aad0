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
    beats_peer,     // at least `ratio` times as fast as NPP or OpenCV
    beats_ffmpeg,   // the same, but the peer to beat is one that this program does not run
    gray_per_byte,  // for each byte, at most `ratio` times the gray plane of that depth
  };

  Kind kind;
  std::optional<double> ratio;  // without one, the comparison is only shown
};

/// The fastest way found to do a row's job with NPP.
enum class NppRoute {
  none,
  median,
  median_border,
  box_border,
  box_border_advanced,
  gauss_advanced_border,
  row_then_column,
  sobel_border,
  filter_border,
};

struct Row {
  std::string filter;
  std::string format;
  test::Settings settings;
  Target target;
  NppRoute npp = NppRoute::none;

  std::string name() const { return filter + ' ' + format; }
};

std::vector<Row> gpu_rows();
std::vector<Row> cpu_rows();

}  // namespace cufilters::bench
