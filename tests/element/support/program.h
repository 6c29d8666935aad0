// SPDX-License-Identifier: LGPL-2.1-or-later
// What sets the real and the simulated test programs apart. real_program.cpp and
// simulation/program.cpp each implement this.
#pragma once

#include <gst/gst.h>

#include <array>
#include <cstddef>
#include <ostream>
#include <vector>

namespace cufilters::test {

/// Ends a test's name, so that --gtest_filter='*cuda*' picks the tests that need a GPU.
enum class Hardware { cpu, cuda, simulated_lazy, simulated_reversed };

inline std::ostream& operator<<(std::ostream& stream, Hardware hardware) {
  constexpr std::array kNames{"cpu", "cuda", "simulated_lazy", "simulated_reversed"};
  return stream << kNames.at(static_cast<std::size_t>(hardware));
}

/// The value of the elements' `backend` property.
inline const char* backend_name(Hardware hardware) {
  return hardware == Hardware::cpu ? "cpu" : "cuda";
}

std::vector<Hardware> all_hardware();
std::vector<Hardware> gpu_hardware();

void start_program();
void end_program();

/// Skips or fails the test if the hardware is missing.
void start_test(Hardware hardware);
void end_test();
/// A test that deadlocks is ended after two minutes. This starts them again.
void postpone_watchdog();

/// The CUDA context for every test's elements, since a new one takes half a second. May be null.
GstContext* shared_context();

}  // namespace cufilters::test
