// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "core/plan/device.h"
#include "gst/gpu/fenced_stream.h"
#include "gst/gpu/gpu.h"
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
  FencedStream up;  // a stream for each direction lets the two overlap
  FencedStream down;
  /// Whether the host read the element's recent output, and so will probably read the next.
  std::atomic<bool> host_reads_output = false;
};

/// What an element holds of a GPU, from its start to its stop.
struct GpuSession {
  GpuSession(GstElement* element, std::unique_ptr<Gpu> opened)
      : gpu(std::move(opened)),
        link(std::make_shared<DeviceLink>(gpu->device(), std::make_shared<Stats>("cuda"),
                                          weak_error_reporter(element))),
        compute(link->device) {}

  std::unique_ptr<Gpu> gpu;
  std::shared_ptr<DeviceLink> link;
  FencedStream compute;  // the kernels'
  /// Whether frames come so far apart, as a camera's do, that each finds the device idle and the
  /// host's threads asleep.
  bool is_live = false;
};

}  // namespace cufilters::gst
