// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/driver.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <numeric>

#include "core/integers.h"
#include "cpu/team.h"

namespace cufilters::cpu {
namespace {

int useful_threads(const PlaneFormat& format, Window window, int threads) {
  // Less work than this is done before another thread has woken up.
  constexpr std::int64_t kLeastWork = 1 << 18;
  const std::int64_t work =
      std::int64_t{format.row_samples()} * format.height * (window.width() + window.height());
  return static_cast<int>(std::clamp<std::int64_t>(work / kLeastWork, 1, threads));
}

/// Each thread gets the same number of tiles. With several each, the others make up for one that
/// wakes late or runs slowly; but each band reads the window's rows above and below it once more.
int band_count(int height, Window window, int columns, int threads) {
  // NV12's median of radius 2, at 4K on eight threads, takes 1.20, 1.12 and 1.03 ms with 1, 4
  // and 8.
  constexpr int kTilesPerThread = 8;
  if (threads == 1) return 1;
  const int fewest = threads / std::gcd(threads, columns);
  const int lowest_band = 16 * (window.radius_y + 1);
  const int enough = ceil_div(kTilesPerThread * threads, fewest * columns);
  return std::min(fewest * std::clamp(height / (fewest * lowest_band), 1, enough), height);
}

int tile_width(const PlaneFormat& format, Footprint footprint) {
  constexpr int kFirstLevelCacheBytes = 28 << 10;
  const int cached = kFirstLevelCacheBytes / (footprint.column_bytes * format.channels);
  // In narrower tiles, the margins and the setting up of each row cost more than the cache saves.
  const int narrowest = std::max(4 * kBlock, 8 * footprint.window.radius_x);
  const int tiles = ceil_div(format.width, std::min(std::max(cached, narrowest), footprint.widest));
  return round_up(ceil_div(format.width, tiles), kBlock);
}

}  // namespace

void Driver::run(const Pass& pass, Footprint footprint,
                 const std::function<void(const Tile&)>& work) {
  const PlaneFormat& format = pass.format;
  const int width = tile_width(format, footprint);
  const int columns = ceil_div(format.width, width);
  const int useful = useful_threads(format, footprint.window, threads_);
  const int bands = band_count(format.height, footprint.window, columns, useful);
  const int tiles = columns * bands;
  const int threads = std::min(useful, tiles);
  if (std::ssize(thread_scratch_) < threads) thread_scratch_.resize(threads);

  // Each thread has a first tile of its own, so all working memory is taken on the first frame.
  std::atomic<int> next_tile = threads;
  const auto run_tiles = [&](int thread) {
    Scratch& scratch = thread_scratch_[thread];
    for (int tile = thread; tile < tiles; tile = next_tile++) {
      const int left = tile / bands * width;
      const int band = tile % bands;
      scratch.release_all();
      work({.pass = pass,
            .scratch = scratch,
            .left = left,
            .width = std::min(width, format.width - left),
            .top = format.height * band / bands,
            .bottom = format.height * (band + 1) / bands});
    }
  };
  run_on_team(threads, std::cref(run_tiles));
}

}  // namespace cufilters::cpu
