// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>

#include "cuda/runtime/device.h"

namespace cufilters::test {

/// The context that CUDA's runtime makes on the first GPU, for programs that have no pipeline to
/// share one with. Throws the reason if there is no usable GPU.
std::shared_ptr<cuda::Context> runtime_context();

}  // namespace cufilters::test
