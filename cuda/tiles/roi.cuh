// SPDX-License-Identifier: LGPL-2.1-or-later
// Lets a block skip results that a region would not keep. The kernels for small windows, and
// those that prepare a whole plane for another, do without it.
#pragma once

#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {

/// For the whole block, before any thread has left. The block's results are in pixels.
inline __device__ bool is_outside_roi(const KernelPass& pass, int left, int top, int width,
                                      int height) {
  const Roi& roi = pass.roi;
  if (roi.is_all()) return false;
  bool met = false;
#pragma unroll 1
  for (unsigned i = threadIdx.y * blockDim.x + threadIdx.x; i < roi.rectangles.size();
       i += blockDim.x * blockDim.y) {
    met |= roi.in_plane(roi.rectangles.data()[i]).meets(left, top, left + width, top + height);
  }
  return __syncthreads_or(met) == 0;
}

/// The same for results in samples, which need not start at a pixel.
inline __device__ bool are_samples_outside_roi(const KernelPass& pass, int first, int top,
                                               int count, int height) {
  if (pass.roi.is_all()) return false;
  const int channels = pass.format.channels;
  const int left = first / channels;
  return is_outside_roi(pass, left, top, ceil_div(first + count, channels) - left, height);
}

}  // namespace cufilters::cuda
