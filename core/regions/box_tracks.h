// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <vector>

#include "core/regions/region_list.h"

namespace cufilters {

/// Remembers a detector's boxes through the frames in which it misses them.
class BoxTracks {
 public:
  using Time = std::chrono::nanoseconds;

  /// Takes a frame's boxes, which are not empty. `now` rises from each frame to the next.
  void follow(std::span<const Area> boxes, Time now, Time hold);
  /// Adds those that the last frame lacked, and returns how many of them lie in it.
  int add_held(RegionList& list) const;

  /// For frames of another size.
  void scale(double across, double down);
  void clear();

 private:
  struct Track {
    Area box;
    Time seen;
    double speed_x = 0;  // pixels in a second
    double speed_y = 0;
    bool is_taken = false;
  };
  struct Match {
    double overlap = 0;
    int box = 0;
    Track* track = nullptr;
  };

  Sweep sweep_of(const Track& track) const;
  Match best_match(const Area& box);
  void take_over(std::span<const Area> boxes);
  void spill(const Track& track);

  Time now_{};
  Time hold_{};
  std::vector<Track> tracks_;  // at most kMostRectangles, the latest last
  /// One box around all that there was no room for, and the whole of their way.
  std::optional<Track> spilt_;
  /// What it held one hold before. Each ends in its turn, or steady spills would never shrink.
  std::optional<Track> spilt_earlier_;
  Time spilling_since_{};
  // These are members only to keep their memory.
  std::vector<Sweep> sweeps_;
  std::vector<Match> matches_;
  std::vector<Track> started_;
};

}  // namespace cufilters
