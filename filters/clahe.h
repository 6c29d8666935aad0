// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "filters/common/components.h"
#include "filters/common/luma.h"

namespace cufilters {

struct ClaheSettings {
  static constexpr ElementNames kNames{
      "cuclahe", "GstCuClahe", "Local contrast",
      "Brings out detail by contrast-limited adaptive histogram equalisation of the luma"};
  static constexpr int kMostTiles = 64;

  double clip_limit = 2;
  int tiles = 8;
  int tiles_y = kAsHorizontal;
  double stability = 0.8;

  Properties properties() {
    return {
        Property({"clip-limit", "Clip limit",
                  "The most that a bin of a tile's histogram may hold, over the mean; higher "
                  "gives more contrast and more noise (0 = no limit)"},
                 clip_limit, 0, 256),
        Property({"tiles", "Tiles", "How many tiles lie across the frame"}, tiles, 1, kMostTiles),
        Property(
            {"tiles-y", "Vertical tiles", "How many tiles lie down the frame (-1 or 0 = as tiles)"},
            tiles_y, kAsHorizontal, kMostTiles),
        Property({"stability", "Stability",
                  "The share of each tile's curve that carries over from the frame before, "
                  "against flicker"},
                 stability, 0, 0.99)};
  }

  Plan plan(const Format& format) const {
    Planner planner(format, Border::mirror);
    const ResourceId luma = luma_plane(planner, format);
    const PlaneFormat picture = planner.format_of(luma);
    const TileGrid grid = grid_over(picture);
    const Bins bins(format.black, format.white);

    const ResourceId counts =
        planner.new_resource({Lifetime::sum, Extent::other, grid.bins_format()});
    planner.add({CountTiles{grid, bins}, picture, 1, {luma}, {counts}});

    const Planner::Kept curves = planner.keep(grid.bins_format());
    const ResourceId corners =
        planner.new_resource({Lifetime::frame, Extent::other, grid.corners_format(picture)});
    std::vector inputs{counts};
    if (stability > 0) inputs.push_back(curves.previous);
    const FitTileCurves fit{grid, bins, limit_for(grid), static_cast<float>(stability)};
    planner.add({fit, picture, 1, inputs, {corners, curves.next}});

    const ResourceId equalized =
        format.has(Component::luma) ? planner.place_for(Component::luma) : planner.new_plane();
    planner.add(Equalize{grid, bins}, {luma, corners}, equalized);
    for (const auto& [plane, channels, source, target] : planner.routes_for(is_rgb)) {
      planner.add({AddChange{}, plane, channels, {source, luma, equalized}, {target}});
    }
    return std::move(planner).finish();
  }

 private:
  TileGrid grid_over(const PlaneFormat& picture) const {
    const int down = tiles_y > 0 ? tiles_y : tiles;
    // As in OpenCV, both sides grow if either does not fit.
    const int growth = picture.width % tiles != 0 || picture.height % down != 0 ? 1 : 0;
    return {{tiles, picture.width / tiles + growth}, {down, picture.height / down + growth}};
  }

  int limit_for(const TileGrid& grid) const {
    if (clip_limit == 0) return grid.area();
    return std::max(1, static_cast<int>(clip_limit * grid.area() / kBuckets));
  }
};

}  // namespace cufilters
