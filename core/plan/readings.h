// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "core/plan/backend.h"

namespace cufilters {

/// What ops have measured. A device writes it to the host's memory by itself, so no frame waits.
class Readings {
 public:
  using Values = std::array<float, 4>;

  std::uint8_t* memory(Backend& backend) {
    if (!memory_) {
      memory_ = backend.allocate_readable(sizeof(Values));
      values_ = reinterpret_cast<float*>(memory_.get());
    }
    return memory_.get();
  }

  /// For any thread. Zeros before the first frame.
  Values latest() const {
    Values latest{};
    if (float* values = values_) {
      for (float& value : latest) value = std::atomic_ref(*values++);
    }
    return latest;
  }

 private:
  Allocation memory_;
  std::atomic<float*> values_ = nullptr;
};

}  // namespace cufilters
