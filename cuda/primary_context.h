// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>

#include "cuda/device.h"

namespace cufilters::cuda {

/// The first GPU's primary context, for programs that have no pipeline to share a context with.
/// Throws the reason if there is no usable GPU.
std::shared_ptr<Context> primary_context();

}  // namespace cufilters::cuda
