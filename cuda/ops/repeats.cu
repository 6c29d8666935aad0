// SPDX-License-Identifier: LGPL-2.1-or-later
// Few blocks take the rows in turn, since for most frames they end at once.
#include "core/ops/repeats.h"
#include "cuda/tiles/lanes.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kBlocksOfAPlane = 64;
constexpr int kThreads = 256;

struct Compared {
  WorkingPlane picture;
  WorkingPlane last;
};

struct Restored {
  SourcePlane kept;
  TargetPlane target;
  int words;  // of 16 bits, in a row
  int height;
};
using AllRestored = std::array<Restored, RestoreIfUnchanged::kMostOutputs>;

__global__ void detect_change(KernelPass, bool has_history, int* changed,
                              const __grid_constant__ EachPlane<Compared> planes) {
  await_earlier_kernels();
  const auto& [picture, last] = planes[blockIdx.z];
  for (int y = blockIdx.x; y < picture.height; y += gridDim.x) {
    bool differs = !has_history;
    for (int x = threadIdx.x; x < picture.width && !differs; x += kThreads) {
      differs = picture.at(x, y) != last.at(x, y);
    }
    if (__syncthreads_or(differs)) {
      if (threadIdx.x == 0) atomicOr(changed, 1);
      return;
    }
  }
}

__global__ void restore(KernelPass, const int* changed,
                        const __grid_constant__ AllRestored planes) {
  await_earlier_kernels();
  if (*changed != 0) return;
  const Restored& plane = planes[blockIdx.z];
  for (int y = blockIdx.x; y < plane.height; y += gridDim.x) {
    const auto* kept = reinterpret_cast<const std::uint16_t*>(plane.kept.row(y));
    auto* target = reinterpret_cast<std::uint16_t*>(plane.target.row(y));
    for (int x = threadIdx.x; x < plane.words; x += kThreads) target[x] = kept[x];
  }
}

}  // namespace

template <>
void launch(const DetectChange&, const Launch& with) {
  const Pass& pass = with.pass;
  const int count = pass.inputs.size() / 2;
  launch_kernel(
      detect_change, {dim3(kBlocksOfAPlane, 1, count), kThreads}, with, pass.has_history,
      pass.outputs[0].values<int>(), each_plane(count, [&](int index) {
        return Compared{WorkingPlane(pass.inputs[index]), WorkingPlane(pass.inputs[count + index])};
      }));
}

template <>
void launch(const RestoreIfUnchanged&, const Launch& with) {
  const Pass& pass = with.pass;
  const int count = pass.outputs.size();
  AllRestored planes{};
  for (int index = 0; index < count; ++index) {
    const auto& [format, kept] = pass.inputs[1 + index];
    planes.at(index) = {kept, pass.outputs[index].plane, format.row_bytes() / 2, format.height};
  }
  launch_kernel(restore, {dim3(kBlocksOfAPlane, 1, count), kThreads}, with,
                pass.inputs[0].values<int>(), planes);
}

}  // namespace cufilters::cuda
