// SPDX-License-Identifier: LGPL-2.1-or-later
// The CUDA back end's public face. It needs no CUDA header.
#pragma once

#include <memory>

#include "core/plan/device.h"

namespace cufilters::cuda {

class Context;

/// Throws if the build holds no code for the context's GPU.
std::shared_ptr<Device> open_device(std::shared_ptr<Context> context);

/// The cudaStream_t of a stream that such a device made.
void* native_stream(Stream& stream);

}  // namespace cufilters::cuda
