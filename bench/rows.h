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
    baseline,       // at most `ratio` times the row's baseline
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
  bilateral_gauss_border,
  canny_border,
  threshold_adaptive_box_border,
  row_then_column_then_compare,
};

/// The fastest that were found.
using NppRoutes = std::vector<NppRoute>;

/// What a row is timed on.
enum class Scene {
  smooth,   // the usual picture, with a little noise
  footage,  // for a filter whose time depends on motion
  flat,
  noise,
  winding_edge,  // a weak one that spirals through the whole frame, from one strong spot
};

/// Other work of ours, on the usual picture in the row's format.
struct Baseline {
  const char* name;
  test::Settings settings;
};

struct Row {
  std::string filter;
  std::string format;
  test::Settings settings;
  Target target;
  NppRoutes npp{};
  bool quick_by_definition = true;      // else the definition is too slow to check against
  std::vector<Rectangle> rectangles{};  // that it is confined to, if any
  RegionSettings regions{};             // their margin and shape
  Scene scene = Scene::smooth;
  std::optional<Baseline> baseline{};

  std::string name() const { return filter + ' ' + format; }
};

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

struct Rows {
  std::vector<Row> gpu;
  std::vector<Row> cpu;
  std::vector<Row> scaling{};  // those that are bound by arithmetic on a CPU
  std::vector<Row> faces{};    // to be confined to regions
  std::vector<Sweep> sweeps{};
};

/// The filter's file in bench/filters specialises this.
template <typename Filter>
Rows rows_of();

#define DECLARE_ROWS(Filter) \
  template <>                \
  Rows rows_of<Filter>();
CUFILTERS_FOR_EACH_FILTER(DECLARE_ROWS)

/// Of every filter, and on the GPU each with its usual settings in the colour formats too.
const Rows& all_rows();

// For those files.
constexpr const char* kGray8 = "GRAY8";
constexpr const char* kGray16 = "GRAY16_LE";

constexpr Target kBesideCopy{Target::Kind::copies, std::nullopt};
constexpr Target kBesidePeer{Target::Kind::beats_peer, std::nullopt};
constexpr Target kBesideGray{Target::Kind::gray_per_byte, std::nullopt};

constexpr Target copies(double ratio) {
  return {Target::Kind::copies, ratio};
}

constexpr Target beats_npp(double ratio) {
  return {Target::Kind::beats_npp, ratio};
}

constexpr Target beats_peer(double ratio) {
  return {Target::Kind::beats_peer, ratio};
}

constexpr Target beats_ffmpeg(double ratio) {
  return {Target::Kind::beats_ffmpeg, ratio};
}

/// The same job on another scene, which may take `ratio` times as long.
Row on_scene(Row row, Scene scene, std::optional<double> ratio);
/// For a filter that counts samples: each row, then the same on a flat frame and on pure noise.
std::vector<Row> with_flat_and_noise(const std::vector<Row>& rows);

std::vector<Sweep::Stop> stops_at(const std::vector<int>& larger_radii, Row (*row_at)(int radius));
/// NPP's routes that take the whole window are tried only as far as they might win.
NppRoutes routes_at(int radius, NppRoute whole_window, NppRoute two_passes);

}  // namespace cufilters::bench
