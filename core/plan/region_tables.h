// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <vector>

#include "core/plan/backend.h"
#include "core/plan/schedule.h"

namespace cufilters {

/// What a picture's steps know of the regions, in the back end's own kind of memory.
struct RegionTables {
  Input rectangles{};
  Input outlines{};
  Input coverage{};
  Input frame_outline{};
};

/// Brings a back end those tables that a schedule uses, in one piece.
class RegionSupplier {
 public:
  struct Lines {
    int width;  // of the frame
    int height;
    int first;  // that the picture has
    int step;
  };

  RegionTables supply(const Regions& regions, const Schedule& schedule, Lines lines,
                      Backend& backend);

 private:
  std::vector<std::byte> bytes_;  // a member only to keep its memory
};

}  // namespace cufilters
