// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tests/filters/filter.h"
#include "tests/reference/luma.h"

namespace cufilters::test {
namespace {

constexpr int kTileBins = 256;
using TileCounts = std::array<int, kTileBins>;
using TileCurve = std::array<double, kTileBins>;  // from 0 to 1

TileCurve curve_from(TileCounts counts, int area, double clip_limit) {
  if (clip_limit > 0) {
    const int limit = std::max(1, static_cast<int>(clip_limit * area / kTileBins));
    int excess = 0;
    for (int& count : counts) {
      excess += std::max(0, count - limit);
      count = std::min(count, limit);
    }
    for (int& count : counts) count += excess / kTileBins;
    const int remainder = excess % kTileBins;
    for (int given = 0; given < remainder; ++given) {
      const int bin = given * (kTileBins / remainder);
      ++counts.at(bin);
    }
  }
  TileCurve curve{};
  double running = 0;
  for (int bin = 0; bin < kTileBins; ++bin) {
    running += counts[bin];
    curve[bin] = running / area;
  }
  return curve;
}

double along_curve(const TileCurve& curve, double place) {
  const int bin = static_cast<int>(place);
  return std::lerp(curve[bin], curve[std::min(bin + 1, kTileBins - 1)], place - bin);
}

/// Between the two tiles whose middles lie about `position`. Beyond the last middle, both are one.
template <typename ValueOf>
double between_tiles(int position, int tile_size, int tiles, ValueOf value_of) {
  const double place = static_cast<double>(position) / tile_size - 0.5;
  const int before = static_cast<int>(std::floor(place));
  return std::lerp(value_of(std::max(before, 0)), value_of(std::min(before + 1, tiles - 1)),
                   place - before);
}

struct TileCurves {
  Grid<TileCurve> curves;
  int tile_width;
  int tile_height;

  double at(int x, int y, double place) const {
    return between_tiles(y, tile_height, curves.height(), [&](int row) {
      return between_tiles(x, tile_width, curves.width(),
                           [&](int column) { return along_curve(curves.at(column, row), place); });
    });
  }
};

/// `places` run from 0 to 255.
TileCurves own_curves(const ClaheSettings& settings, const Signal& places) {
  const int across = settings.tiles;
  const int down = settings.tiles_y < 1 ? across : settings.tiles_y;
  const bool divides = places.width() % across == 0 && places.height() % down == 0;
  const int extra_x = divides ? 0 : across - places.width() % across;
  const int extra_y = divides ? 0 : down - places.height() % down;
  const Signal mirrored = extended(places, extra_x, extra_y, {Border::mirror, 0});
  const int width = (places.width() + extra_x) / across;
  const int height = (places.height() + extra_y) / down;
  const auto curve_of_tile = [&](int column, int row) {
    TileCounts counts{};
    for (int y = row * height; y < (row + 1) * height; ++y) {
      for (int x = column * width; x < (column + 1) * width; ++x) {
        ++counts.at(std::lround(mirrored.at(extra_x + x, extra_y + y)));
      }
    }
    return curve_from(counts, width * height, settings.clip_limit);
  };
  return {make_grid(across, down, curve_of_tile), width, height};
}

void steady_curves(Grid<TileCurve>& curves, const Grid<TileCurve>& previous, double stability) {
  if (previous.width() != curves.width() || previous.height() != curves.height()) return;
  for (int row = 0; row < curves.height(); ++row) {
    for (int column = 0; column < curves.width(); ++column) {
      TileCurve& curve = curves.at(column, row);
      for (int bin = 0; bin < kTileBins; ++bin) {
        curve[bin] += stability * (previous.at(column, row)[bin] - curve[bin]);
      }
    }
  }
}

}  // namespace

template <>
Expectation define(const ClaheSettings& settings, const Picture& picture, std::any& history) {
  const int black = picture.info.black();
  const int white = picture.info.white();
  const Signal luma = rounded_luma(picture);
  const Signal places = transformed(luma, [&](double value) {
    return std::clamp((value - black) * 255 / (white - black), 0.0, 255.0);
  });
  TileCurves tiles = own_curves(settings, places);
  if (const auto* previous = std::any_cast<Grid<TileCurve>>(&history)) {
    steady_curves(tiles.curves, *previous, settings.stability);
  }
  const Grid<Allowed> equalised = make_grid(luma.width(), luma.height(), [&](int x, int y) {
    const double value = black + (white - black) * tiles.at(x, y, places.at(x, y));
    return rounded(value, value, 1, black, white);
  });
  history = std::move(tiles.curves);

  Expectation expectation = unchanged(picture);
  for (const auto& entry : picture.components) {
    if (entry.first != Component::luma && !is_rgb(entry.first)) continue;
    expectation.at(entry.first) = make_grid(luma.width(), luma.height(), [&](int x, int y) {
      const double beyond_luma = entry.second.at(x, y) - luma.at(x, y);
      return rounded(equalised.at(x, y).low + beyond_luma, equalised.at(x, y).high + beyond_luma, 0,
                     0, picture.info.format->max_value());
    });
  }
  return expectation;
}

template <>
FilterCases cases_of<ClaheSettings>() {
  using S = ClaheSettings;
  return {.name = "clahe",
          // In a small frame, only a few tiles are large enough for the limit to be above 1.
          .typical = {S{}, S{.clip_limit = 6, .tiles = 2, .tiles_y = 1}},
          .limits = {S{.clip_limit = 0}, S{.clip_limit = 1e-300}, S{.clip_limit = 256},
                     S{.clip_limit = 0, .tiles = 1}, S{.tiles = 1}, S{.tiles = 64, .tiles_y = 1},
                     S{.tiles = 1, .tiles_y = 64}, S{.tiles = 5, .tiles_y = 23},
                     S{.tiles = 9, .tiles_y = 4}, S{.stability = 0}, S{.stability = 0.99}},
          .widest = S{.tiles = 64},
          .neutral = {},
          .keeps_flat_frames = false,
          .borders = {Border::replicate},
          .random = [](Dice& dice) -> Settings {
            return S{.clip_limit = dice.one_in(6) ? 0 : dice.up_to(dice.one_in(4) ? 256 : 8),
                     .tiles = dice.mostly_small(dice.one_in(6) ? 64 : 12),
                     .tiles_y = dice.one_in(2) ? kAsHorizontal : dice.mostly_small(64),
                     .stability = dice.up_to(0.99)};
          }};
}

}  // namespace cufilters::test
