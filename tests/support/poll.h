// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <chrono>
#include <thread>

namespace cufilters::test {

/// For what gives no signal. Returns whether the condition came true within 30 seconds.
template <typename Condition>
bool poll_until(std::chrono::milliseconds interval, Condition holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!holds()) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(interval);
  }
  return true;
}

}  // namespace cufilters::test
