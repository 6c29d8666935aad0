// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "core/plan/device.h"
#include "gst/gpu/fenced_stream.h"
#include "gst/support/errors.h"
#include "gst/support/stats.h"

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
  FencedStream up;  // a lane for each direction lets the two overlap
  FencedStream down;
  /// Whether the host read the element's recent output, and so will probably read the next.
  std::atomic<bool> host_reads_output = false;
};

}  // namespace cufilters::gst
