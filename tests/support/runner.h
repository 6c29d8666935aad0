// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>

#include "core/plan/backend.h"
#include "core/plan/device.h"
#include "tests/support/packing.h"

namespace cufilters::test {

struct PackedFrame {
  FrameLayout layout;
  Bytes bytes;
};

/// Gives a back end frames from ordinary memory, wherever it needs them to be.
class Runner {
 public:
  virtual ~Runner() = default;

  virtual Backend& backend() = 0;
  /// Returns when `target` holds the result. Padding makes the trip both ways.
  virtual void run(const PackedFrame& source, PackedFrame& target, Scan scan) = 0;
};

std::unique_ptr<Runner> make_host_runner(std::unique_ptr<Backend> backend);
std::unique_ptr<Runner> make_device_runner(std::shared_ptr<Device> device);

}  // namespace cufilters::test
