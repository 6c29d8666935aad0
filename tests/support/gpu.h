// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>

#include "core/plan/device.h"

namespace cufilters::test {

/// The first GPU. Throws the reason if there is none, or if the build has no CUDA back end.
std::shared_ptr<Device> open_gpu();

}  // namespace cufilters::test
