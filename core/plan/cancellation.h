// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <atomic>
#include <exception>

namespace cufilters {

/// The frame was given up, and is partly written.
class Cancelled : public std::exception {};

/// Lets any thread end the work on a frame that nobody wants any more.
class Cancellation {
 public:
  void request() { requested_.store(true, std::memory_order_relaxed); }
  void withdraw() { requested_.store(false, std::memory_order_relaxed); }

  void throw_if_requested() const {
    if (requested_.load(std::memory_order_relaxed)) throw Cancelled();
  }

 private:
  std::atomic<bool> requested_ = false;
};

}  // namespace cufilters
