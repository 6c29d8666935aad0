// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/driver.h"

#include <algorithm>
#include <cstdint>

#include "core/integers.h"

namespace cufilters::cpu {
namespace {

int band_count(const PlaneFormat& format, Window window, int threads) {
  // Less work than this is done before another thread has woken up.
  constexpr std::int64_t kLeastWork = 1 << 18;
  const std::int64_t work =
      std::int64_t{format.row_samples()} * format.height * (window.width() + window.height());
  return static_cast<int>(
      std::clamp<std::int64_t>(work / kLeastWork, 1, std::min(threads, format.height)));
}

int tile_width(const PlaneFormat& format, Footprint footprint) {
  constexpr int kFirstLevelCacheBytes = 28 << 10;
  const int cached = kFirstLevelCacheBytes / (footprint.column_bytes * format.channels);
  // In narrower tiles, the margins and the setting up of each row cost more than the cache saves.
  const int narrowest = std::max(4 * kBlock, 8 * footprint.window.radius_x);
  const int tiles = ceil_div(format.width, std::max(cached, narrowest));
  return round_up(ceil_div(format.width, tiles), kBlock);
}

}  // namespace

void Driver::run(const Pass& pass, Footprint footprint,
                 const std::function<void(const Tile&)>& work) {
  const PlaneFormat& format = pass.format;
  const int bands = band_count(format, footprint.window, threads_);
  const int width = tile_width(format, footprint);
  if (std::ssize(band_scratch_) < bands) band_scratch_.resize(bands);

  const auto run_band = [&](int band) {
    Scratch& scratch = band_scratch_[band];
    for (int left = 0; left < format.width; left += width) {
      scratch.release_all();
      work({.pass = pass,
            .scratch = scratch,
            .left = left,
            .width = std::min(width, format.width - left),
            .top = format.height * band / bands,
            .bottom = format.height * (band + 1) / bands});
    }
  };
  team_.run(bands, std::cref(run_band));
}

}  // namespace cufilters::cpu
