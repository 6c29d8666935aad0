// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <optional>

#include "core/ops/needs.h"
#include "core/ops/threshold.h"
#include "cuda/runtime/kernel.h"

namespace cufilters::cuda {

/// Either of the next two, unless the window or the plane does not suit the tensor cores.
bool try_banded_box(Window window, std::optional<Comparison> comparison, const Launch& with);

/// The rounded mean of any window.
void launch_running_box(Window window, const Launch& with);
/// Each sample of a plane of one channel, compared with that mean.
void launch_running_box(Window window, Comparison comparison, const Launch& with);

}  // namespace cufilters::cuda
