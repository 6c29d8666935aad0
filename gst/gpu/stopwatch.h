// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "core/plan/device.h"
#include "gst/support/stats.h"

namespace cufilters::gst {

/// Times a stream's work on frames for the stats, and never waits for it.
///
/// A timed event holds up the stream, so after the first frames only a sample is timed. Each time
/// stands for all the frames since the one before.
class Stopwatch {
 public:
  Stopwatch(Device& device, Stream& stream, Stats& stats);

  // For the streaming thread, around each frame's work.
  void start();
  void stop();

  /// For any thread. Adds the last time to the stats if it is ready.
  void collect();

 private:
  Stream& stream_;
  Stats& stats_;
  std::unique_ptr<Event> start_;
  std::unique_ptr<Event> stop_;
  std::int64_t frames_ = 0;
  std::int64_t frames_covered_ = 0;
  bool running_ = false;

  std::mutex mutex_;
  std::int64_t uncollected_frames_ = 0;  // that the events stand for; they are free at 0
};

}  // namespace cufilters::gst
