// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/frame/border.h"
#include "core/frame/format.h"
#include "core/op.h"

namespace cufilters {

enum class Lifetime {
  source,    // a plane of the input
  target,    // a plane of the output
  frame,     // from the step that first writes it to the last that reads it
  sum,       // the same, but it starts as zeros, for a histogram or another reduction
  previous,  // what the frame before left in the resource that follows this one in the list
  next,      // kept for the next frame of the same source
  reading,   // a float for the element's stats, which the host may read at any time
  // These come with each frame.
  rectangles,  // the outlines' reaches
  outlines,
  coverage,       // of the outlines' masks
  frame_outline,  // a list of one outline, which is the whole frame's
};

enum class Extent {
  picture,  // it lies over the picture, as a plane of the frame does
  other,    // a scaled plane, or a table
};

struct Resource {
  Lifetime lifetime;
  Extent extent;
  PlaneFormat format;
};

/// An index into a plan's resources. The input's planes come first, and then the output's.
using ResourceId = int;

constexpr ResourceId source_plane(int plane) {
  return plane;
}

constexpr ResourceId target_plane(int plane) {
  return kMaxPlanes + plane;
}

struct Step {
  Op op;
  PlaneFormat format;  // the pixels that the op works through; with no rows it is left out
  ChannelMask channels;
  std::vector<ResourceId> inputs;
  std::vector<ResourceId> outputs;
};

/// A filter's settings, worked out for pictures of one format. The steps run in order.
struct Plan {
  Format format;
  Border border;
  std::vector<Resource> resources{};
  std::vector<Step> steps{};
  std::vector<int> changed_planes{};  // of the output; the others are copies
  /// What each plane of the output shows outside regions.
  std::array<ResourceId, kMaxPlanes> unfiltered{0, 1, 2, 3};
  std::optional<ResourceId> region_weights{};  // once a step makes them
  bool keeps_to_rectangles = false;  // its steps change nothing else, so no blend need follow

  ResourceId add(const Resource& resource) {
    resources.push_back(resource);
    return static_cast<ResourceId>(resources.size()) - 1;
  }
};

}  // namespace cufilters
