// SPDX-License-Identifier: LGPL-2.1-or-later
// The limit for any filter: a kernel that only reads and writes the frame.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace cufilters::bench {

constexpr std::size_t kCopyVectorBytes = 16;

/// Both blocks are aligned to kCopyVectorBytes, and hold `bytes` rounded up to a multiple of that.
using CopyKernel = void (*)(const std::uint8_t* source, std::uint8_t* target, std::size_t bytes,
                            cudaStream_t stream);

/// They differ in the work for each thread. Which is fastest depends on the GPU and the size.
std::array<CopyKernel, 4> copy_kernels();

}  // namespace cufilters::bench
