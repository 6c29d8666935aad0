// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>

#include "core/plan/device.h"
#include "cuda/runtime/context.h"
#include "gst/gpu/texture_interop.h"

namespace cufilters::gst {

/// CUDA's graphics interop. It must not outlive the stream, which belongs to the context.
std::unique_ptr<TextureInterop> make_cuda_interop(std::shared_ptr<cuda::Context> context,
                                                  Stream& stream);

}  // namespace cufilters::gst
