// SPDX-License-Identifier: LGPL-2.1-or-later
// Ordering between a device's streams.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/plan/device.h"

namespace cufilters::gst {

class FencedStream;

/// A fixed point in a stream's work. An empty fence has been reached.
struct Fence {
  std::shared_ptr<const Event> event;
  const FencedStream* stream = nullptr;  // only ever compared: it may be gone

  bool reached() const { return !event || event->reached(); }
  void wait() const {
    if (event) event->wait();
  }
};

/// A stream that hands out fences, and reuses their events. Any thread may use it.
class FencedStream {
 public:
  explicit FencedStream(std::shared_ptr<Device> device);
  FencedStream(const FencedStream&) = delete;
  FencedStream& operator=(const FencedStream&) = delete;
  /// Waits for the work.
  ~FencedStream();

  Stream& operator*() { return *stream_; }
  Stream* operator->() { return stream_.get(); }

  /// Reached when all the work queued so far is done.
  Fence mark();
  /// Later work runs after the fence.
  void follow(const Fence& fence);

 private:
  std::shared_ptr<Event> spare_event();

  std::shared_ptr<Device> device_;
  std::unique_ptr<Stream> stream_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Event>> events_;
};

/// For clean-up. A device that has failed runs nothing more, so the wait has served anyway.
template <typename Wait>
void wait_unless_failed(Wait wait) noexcept {
  try {
    wait();
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace cufilters::gst
