// SPDX-License-Identifier: LGPL-2.1-or-later
// Bytes that travel to the device as a kernel's argument. That takes one call and no source that
// has to last, and the next kernel need not wait for a copy engine.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <span>

namespace cufilters::cuda {

/// With an address, it fills the 4 KiB that every driver allows a kernel's arguments.
constexpr std::size_t kMostSmallUpload = 4080;

/// Writes whole 16 bytes, to an address that is a multiple of that.
cudaError_t queue_small_upload(void* on_device, std::span<const std::byte> bytes,
                               cudaStream_t stream);

}  // namespace cufilters::cuda
