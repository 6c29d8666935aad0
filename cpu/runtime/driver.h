// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <functional>
#include <vector>

#include "core/ops/needs.h"
#include "core/ops/pass.h"
#include "cpu/runtime/roi_tiles.h"
#include "cpu/runtime/scratch.h"
#include "cpu/runtime/tile.h"

namespace cufilters::cpu {

/// What an op needs, from which the driver chooses the shape of its tiles.
struct Footprint {
  Window window{0, 0};
  int column_bytes = 1;        // that the op keeps in use for each sample of a row
  int widest = kMaxFrameSide;  // tile that the op can take, in whole blocks of pixels
};

/// Cuts a pass's region of interest into tiles that fit the cache, and shares them out among
/// threads.
class Driver {
 public:
  Driver(int threads, const Cancellation& cancellation)
      : threads_(threads), cancellation_(cancellation) {}

  /// Calls work(tile) from several threads at once, and returns when every tile is done.
  template <typename Work>
  void for_each_tile(const Pass& pass, Footprint footprint, const Work& work) {
    run(pass, footprint, std::cref(work));  // std::function holds a reference without allocating
  }

  /// For an op that cuts up its work by itself: calls work(part, scratch) for each part below
  /// `parts`, in the same way.
  template <typename Work>
  void for_each_part(int parts, const Work& work) {
    share_out(parts, threads_, std::cref(work));
  }

  int threads() const { return threads_; }

  /// For what one pass hands from one sweep over the tiles to the next.
  Scratch& pass_scratch() { return pass_scratch_; }

 private:
  void run(const Pass& pass, Footprint footprint, const std::function<void(const Tile&)>& work);

  /// `place_of(index)` gives each tile's Rectangle.
  template <typename PlaceOf>
  void share_tiles(const Pass& pass, int tiles, int threads, PlaceOf place_of,
                   const std::function<void(const Tile&)>& work);
  void share_out(int parts, int threads, const std::function<void(int, Scratch&)>& work);

  int threads_;
  const Cancellation& cancellation_;
  RoiTiles roi_tiles_;
  Scratch pass_scratch_;
  std::vector<Scratch> thread_scratch_;
};

}  // namespace cufilters::cpu
