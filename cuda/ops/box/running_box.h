// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/needs.h"
#include "cuda/runtime/kernel.h"

namespace cufilters::cuda {

/// The rounded mean of any window.
void launch_running_box(Window window, const Launch& with);

}  // namespace cufilters::cuda
