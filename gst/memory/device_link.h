// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "core/device.h"
#include "gst/errors.h"
#include "gst/memory/lane.h"
#include "gst/stats.h"

namespace cufilters::gst {

/// One element's way between host and device. Its buffers share it, and may outlive the element.
struct DeviceLink {
  DeviceLink(std::shared_ptr<Device> linked, std::shared_ptr<Stats> counted, ErrorReporter reporter)
      : device(std::move(linked)),
        stats(std::move(counted)),
        report(std::move(reporter)),
        up(device),
        down(device) {}

  std::shared_ptr<Device> device;
  std::shared_ptr<Stats> stats;
  ErrorReporter report;
  Lane up;  // a lane for each direction lets the two overlap
  Lane down;
  /// Whether the host read the element's recent output, and so will probably read the next.
  std::atomic<bool> host_reads_output = false;
};

}  // namespace cufilters::gst
