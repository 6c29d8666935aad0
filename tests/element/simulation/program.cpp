// SPDX-License-Identifier: LGPL-2.1-or-later
// The program that has the elements linked in, and runs them on the simulated GPU.
#include "tests/element/support/program.h"

#include <gtest/gtest.h>

#include "tests/element/simulation/simulation.h"

extern "C" {
GST_PLUGIN_STATIC_DECLARE(cufilters);
}

namespace cufilters::test {

std::vector<Hardware> all_hardware() {
  return {Hardware::simulated_lazy, Hardware::simulated_reversed};
}

std::vector<Hardware> gpu_hardware() {
  return all_hardware();
}

void start_program() {
  GST_PLUGIN_STATIC_REGISTER(cufilters);
}

void end_program() {}

void start_test(Hardware hardware) {
  Simulation::get().reset(hardware == Hardware::simulated_lazy ? Schedule::lazy
                                                               : Schedule::reversed);
}

// Every test doubles as a test for leaks and for undefined use of the GPU.
void end_test() {
  const Simulation& simulation = Simulation::get();
  EXPECT_EQ(simulation.misuses(), std::vector<std::string>{});
  EXPECT_EQ(simulation.counts().live_bytes, 0U);
  EXPECT_EQ(simulation.counts().queued_tasks, 0U);
}

GstContext* shared_context() {
  return nullptr;
}

}  // namespace cufilters::test
