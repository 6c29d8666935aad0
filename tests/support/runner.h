// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>
#include <utility>

#include "core/plan/device.h"
#include "core/plan/executor.h"
#include "tests/support/packing.h"

namespace cufilters::test {

struct PackedFrame {
  FrameLayout layout;
  Bytes bytes;
};

/// One source of frames on one back end, as an element has.
struct Filtering {
  explicit Filtering(std::unique_ptr<Backend> backend) : executor(std::move(backend)) {}

  void run(const SourceFrame& source, const TargetFrame& target, Scan scan = Scan::progressive) {
    executor.run({plan, history, scan, regions}, source, target);
  }

  Executor executor;
  History history;
  std::shared_ptr<const FramePlan> plan;
  Regions regions;
};

/// Gives a back end frames from ordinary memory, wherever it needs them to be.
class Runner {
 public:
  virtual ~Runner() = default;

  virtual Filtering& filtering() = 0;
  /// Returns when `target` holds the result. Padding makes the trip both ways.
  virtual void run(const PackedFrame& source, PackedFrame& target, Scan scan) = 0;
};

std::unique_ptr<Runner> make_host_runner(std::unique_ptr<Backend> backend);
std::unique_ptr<Runner> make_device_runner(std::shared_ptr<Device> device);

}  // namespace cufilters::test
