// SPDX-License-Identifier: LGPL-2.1-or-later
// What cucanny promises beyond every_filter_test.cpp.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <utility>

#include "tests/backend/fixture.h"
#include "tests/filters/filter.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr int kMazeWidth = 1031;
constexpr int kMazeHeight = 523;
constexpr int kMazeMargin = 4;

// Each of these is 1 on a single band that winds through the whole frame.

template <typename IsBand>
Plane band_where(IsBand is_band) {
  return make_grid(kMazeWidth, kMazeHeight, [&](int x, int y) -> int {
    const int from_edge = std::min({x, y, kMazeWidth - 1 - x, kMazeHeight - 1 - y});
    return from_edge >= kMazeMargin && is_band(x, y, from_edge - kMazeMargin);
  });
}

/// `across` counts over the stripes. Each gap is bridged at one end, and the next at the other.
bool on_serpentine(int across, int pitch, bool at_an_end, bool in_first_half) {
  return across % pitch < pitch / 2 || (at_an_end && (across / pitch % 2 == 0) == in_first_half);
}

Plane serpentine_of_rows() {
  return band_where([](int x, int y, int) {
    const bool at_an_end = std::min(x, kMazeWidth - 1 - x) < 2 * kMazeMargin;
    return on_serpentine(y + kMazeMargin, 8, at_an_end, x < kMazeWidth / 2);
  });
}

Plane serpentine_of_columns() {
  return band_where([](int x, int y, int) {
    const bool at_an_end = std::min(y, kMazeHeight - 1 - y) < 2 * kMazeMargin;
    return on_serpentine(x + kMazeMargin, 8, at_an_end, y < kMazeHeight / 2);
  });
}

Plane serpentine_of_diagonals(bool rising) {
  return band_where([&](int column, int y, int depth) {
    const int x = rising ? column : kMazeWidth - 1 - column;
    return on_serpentine(x + y, 16, depth<5, x * kMazeHeight> y * kMazeWidth);
  });
}

Plane spiral_band() {
  constexpr int kPitch = 8;
  Plane band(kMazeWidth, kMazeHeight);
  int x = kMazeMargin;
  int y = kMazeMargin;
  int dx = 1;
  int dy = 0;
  int length = kMazeWidth - 3 * kMazeMargin;
  int next_length = kMazeHeight - 3 * kMazeMargin;
  for (int leg = 0; length > kPitch; ++leg) {
    for (int step = 0; step < length; ++step, x += dx, y += dy) {
      for (int dot = 0; dot < 16; ++dot) band.at(x + dot % 4, y + dot / 4) = 1;
    }
    dx = -std::exchange(dy, dx);
    length = std::exchange(next_length, leg == 0 ? length : length - kPitch);
  }
  return band;
}

struct Spot {
  int x;
  int y;
};

/// The band is faint, but grows brighter about the spot, too gently to make an edge across itself.
/// Its rim is soft, since ties between two maxima would break the outline at some corners.
Picture faint_band(const Plane& band, Spot spot) {
  return make_picture({"GRAY8", kMazeWidth, kMazeHeight}, [&](Component, int x, int y) {
    const int distance = std::max(std::abs(x - spot.x), std::abs(y - spot.y));
    if (x == 0 || y == 0) return 50;
    const int quarters =
        band.at(x, y) + band.at(x - 1, y) + band.at(x, y - 1) + band.at(x - 1, y - 1);
    return 50 + quarters * (20 + 2 * std::max(0, 30 - distance)) / 4;
  });
}

double edge_pixels(const Picture& picture) {
  const Plane& luma = picture.components.at(Component::luma);
  return static_cast<double>(
      std::count(luma.values().begin(), luma.values().end(), picture.info.white()));
}

class EdgeFollowing : public HardwareTest {
 public:
  void check_band(const Plane& band, Spot spot) {
    constexpr CannySettings kFollowing{.low = 0.15, .high = 0.8, .sigma = 0};
    constexpr CannySettings kEveryEdge{.low = 0.15, .high = 0.15, .sigma = 0};
    const Picture input = faint_band(band, spot);
    const double all = edge_pixels(panel_.check_agreement(kEveryEdge, input));
    EXPECT_GT(all, kMazeWidth * kMazeHeight / 10);
    EXPECT_GT(edge_pixels(panel_.check(kFollowing, input)), 0.99 * all);
    EXPECT_EQ(edge_pixels(panel_.check_agreement(kFollowing, faint_band(band, {-99, -99}))), 0);
  }
};

TEST_P(EdgeFollowing, GoesRoundASpiralInwardsAndOutwards) {
  check_band(spiral_band(), {10, 6});
  check_band(spiral_band(), {kMazeWidth / 2, kMazeHeight / 2});
}

TEST_P(EdgeFollowing, GoesAlongSerpentinesAgainstTheOrderOfReading) {
  check_band(serpentine_of_rows(), {kMazeWidth - 20, kMazeHeight - 10});
  check_band(serpentine_of_columns(), {kMazeWidth - 10, kMazeHeight - 20});
}

TEST_P(EdgeFollowing, GoesAlongDiagonals) {
  check_band(serpentine_of_diagonals(true), {kMazeWidth - 20, kMazeHeight - 20});
  check_band(serpentine_of_diagonals(false), {kMazeWidth - 20, 20});
}

TEST_P(EdgeFollowing, SortsTheWeakMaximaOfNoise) {
  for (const VideoInfo& info : {VideoInfo("GRAY8", 1283, 517), {"GRAY16_LE", 515, 389}}) {
    const Picture input = noise(info);
    const auto edges_with = [&](double low, double high) {
      return panel_.check_agreement(CannySettings{.low = low, .high = high, .sigma = 0}, input);
    };
    const CannySettings settings{.low = 0, .high = 3.2, .sigma = 0};
    const Picture followed = panel_.check(settings, input);
    EXPECT_GT(edge_pixels(followed), 10 * edge_pixels(edges_with(3.2, 3.2)));
    EXPECT_LT(edge_pixels(followed), 0.9 * edge_pixels(edges_with(0, 0)));
    EXPECT_EQ(first_difference(panel_.check_agreement(settings, input, 3), followed), std::nullopt);
  }
}

// The definition can say little about a blurred frame, but all about each half of this.
TEST_P(EdgeFollowing, BlursTheLumaExactlyAsCublurDoes) {
  std::size_t turn = 0;
  for (const char* format : kFrameKinds) {
    for (const double sigma : {0.5, 1.4, 3.0, 8.0}) {
      const Border border = in_turn(kBorders, turn);
      const Scan scan = turn++ % 3 == 0 ? Scan::interlaced : Scan::progressive;
      const Picture input = smooth({format, 150, 70, Range::usual, scan});
      const CannySettings settings{.low = 0.01, .high = 0.04, .sigma = sigma, .border = border};
      CannySettings unblurred = settings;
      unblurred.sigma = 0;
      const Picture blurred = panel_.check_agreement(BlurSettings{.sigma = sigma, .border = border},
                                                     panel_.check_agreement(GraySettings{}, input));
      const Picture wanted = panel_.check(unblurred, blurred);
      EXPECT_EQ(first_difference(panel_.check_agreement(settings, input), wanted), std::nullopt)
          << describe(settings) << " on " << describe(input.info);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, EdgeFollowing, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
