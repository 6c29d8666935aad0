// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/regions/outline.h"
#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {

/// In shared memory: which outlines reach into a block's pixels, in no order.
struct NearbyOutlines {
  int count;
  std::uint16_t indices[kMostRectangles];

  /// For the whole block. It looks at those from `first` on.
  __device__ void find(Outlines all, int first, const Rectangle& pixels) {
    const int thread = threadIdx.y * blockDim.x + threadIdx.x;
    if (thread == 0) count = 0;
    __syncthreads();
    for (unsigned i = first + thread; i < all.size(); i += blockDim.x * blockDim.y) {
      const Rectangle reach = all.data()[i].reach;
      if (reach.meets(pixels.left, pixels.top, pixels.right, pixels.bottom)) {
        indices[atomicAdd(&count, 1)] = i;
      }
    }
    __syncthreads();
  }
};

}  // namespace cufilters::cuda
