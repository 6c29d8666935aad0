// SPDX-License-Identifier: LGPL-2.1-or-later
// Takes the place of the CUDA runtime under the back end, and runs nothing. The back end reads
// nothing back from the device, so it asks for the same launches as on a GPU.
#pragma once

#include <memory>

#include "cuda/device.h"

namespace cufilters::bench {

std::shared_ptr<cuda::Context> dry_context();

/// Since the program began.
int kernels_launched();

}  // namespace cufilters::bench
