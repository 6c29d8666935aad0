// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/driver.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <numeric>
#include <span>

#include "core/frame/integers.h"
#include "cpu/runtime/thread_pool.h"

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

/// Each tile reads its own margins, so many small ones can cost more than the whole plane.
bool saves_work(std::span<const Rectangle> tiles, const PlaneFormat& format, Window window) {
  const auto work = [&](int width, int height) {
    // Setting up a row costs about as much as a block of pixels.
    return std::int64_t{width + 2 * window.radius_x + kBlock} * (height + 2 * window.radius_y);
  };
  std::int64_t sum = 0;
  for (const Rectangle& tile : tiles) sum += work(tile.right - tile.left, tile.bottom - tile.top);
  return sum < work(format.width, format.height);
}

}  // namespace

void Driver::share_out(int parts, int threads, const std::function<void(int, Scratch&)>& work) {
  threads = std::min(threads, parts);
  if (threads == 0) return;
  if (std::ssize(thread_scratch_) < threads) thread_scratch_.resize(threads);

  // Each thread has a first part of its own, so all working memory is taken on the first frame.
  std::atomic<int> next_part = threads;
  const auto run_parts = [&](int thread) {
    Scratch& scratch = thread_scratch_[thread];
    for (int part = thread; part < parts; part = next_part++) {
      cancellation_.throw_if_requested();
      scratch.release_all();
      work(part, scratch);
    }
  };
  run_in_parallel(threads, std::cref(run_parts));
}

template <typename PlaceOf>
void Driver::share_tiles(const Pass& pass, int tiles, int threads, PlaceOf place_of,
                         const std::function<void(const Tile&)>& work) {
  const auto run_tile = [&](int tile, Scratch& scratch) {
    const Rectangle place = place_of(tile);
    work({.pass = pass,
          .scratch = scratch,
          .cancellation = cancellation_,
          .left = place.left,
          .width = place.right - place.left,
          .top = place.top,
          .bottom = place.bottom});
  };
  share_out(tiles, threads, std::cref(run_tile));
}

void Driver::run(const Pass& pass, Footprint footprint,
                 const std::function<void(const Tile&)>& work) {
  const PlaneFormat& format = pass.format;
  const int width = tile_width(format, footprint);
  const int threads = useful_threads(format, footprint.window, threads_);
  if (!pass.roi.is_all()) {
    const int lowest = std::max(16, footprint.window.radius_y);
    const std::span tiles = roi_tiles_.cover(pass, {width, lowest, threads});
    if (!tiles.empty() && saves_work(tiles, format, footprint.window)) {
      const auto place_of = [&](int tile) { return tiles[tile]; };
      return share_tiles(pass, static_cast<int>(tiles.size()), threads, place_of, work);
    }
  }

  const int columns = ceil_div(format.width, width);
  const int bands = band_count(format.height, footprint.window, columns, threads);
  const auto place_of = [&](int tile) {
    const int left = tile / bands * width;
    const int band = tile % bands;
    return Rectangle{left, format.height * band / bands, std::min(left + width, format.width),
                     format.height * (band + 1) / bands};
  };
  share_tiles(pass, columns * bands, threads, place_of, work);
}

}  // namespace cufilters::cpu
