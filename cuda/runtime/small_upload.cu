// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/small_upload.h"

#include <cstring>

#include "core/frame/integers.h"

namespace cufilters::cuda {
namespace {

struct Payload {
  uint4 pieces[kMostSmallUpload / sizeof(uint4)];
};

// A warp reads different arguments one after another, so each block takes only a few.
constexpr int kPiecesOfBlock = 4;

__global__ void store_payload(const __grid_constant__ Payload payload, uint4* to, int count) {
  const int index = blockIdx.x * kPiecesOfBlock + threadIdx.x;
  if (index < count) to[index] = payload.pieces[index];
}

}  // namespace

cudaError_t queue_small_upload(void* on_device, std::span<const std::byte> bytes,
                               cudaStream_t stream) {
  Payload payload{};
  std::memcpy(&payload, bytes.data(), bytes.size());
  const int count = ceil_div(static_cast<int>(bytes.size()), int{sizeof(uint4)});
  const cudaLaunchConfig_t config{
      ceil_div(count, kPiecesOfBlock), kPiecesOfBlock, 0, stream, nullptr, 0};
  return cudaLaunchKernelEx(&config, store_payload, payload, static_cast<uint4*>(on_device), count);
}

}  // namespace cufilters::cuda
