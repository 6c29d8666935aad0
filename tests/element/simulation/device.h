// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>

#include "core/plan/device.h"

namespace cufilters::test {

/// Each is a context of its own.
constexpr int kSimulatedGpus = 2;

/// A device whose work goes to the Simulation, and whose kernels are the CPU back end's.
std::shared_ptr<Device> open_simulated_device(int gpu);

}  // namespace cufilters::test
