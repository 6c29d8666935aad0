// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <utility>

#include "gst/memory/lane.h"
#include "gst/stats.h"

namespace cufilters::gst {

/// The frames that are queued on the device. Their times are read once they have finished.
class FramesInFlight {
 public:
  /// Where nothing downstream waits for frames, the host would queue hundreds, and a seek or a
  /// stop would wait for them all. This many keep the device busy.
  static constexpr std::size_t kLimit = 8;

  explicit FramesInFlight(Stats& stats) : stats_(stats) {}

  /// For the thread that calls add().
  void wait_for_room() {
    std::unique_lock lock(mutex_);
    const Fence oldest = count_ == kLimit ? frames_[first_].done : Fence{};
    lock.unlock();
    oldest.wait();
    collect();
  }

  /// Both fences are timed.
  void add(Fence start, Fence done) {
    const std::scoped_lock lock(mutex_);
    frames_[(first_ + count_++) % kLimit] = {std::move(start), std::move(done)};
  }

  /// For any thread. Never waits for the device.
  void collect() {
    const std::scoped_lock lock(mutex_);
    for (; count_ > 0 && frames_[first_].done.reached(); --count_, first_ = (first_ + 1) % kLimit) {
      stats_.add_filter_time(frames_[first_].done.event->since(*frames_[first_].start.event));
      frames_[first_] = {};
    }
  }

 private:
  struct Frame {
    Fence start;
    Fence done;
  };

  Stats& stats_;
  std::mutex mutex_;
  std::array<Frame, kLimit> frames_;
  std::size_t first_ = 0;
  std::size_t count_ = 0;
};

}  // namespace cufilters::gst
