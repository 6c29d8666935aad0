// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/gpu/stopwatch.h"

#include <utility>

namespace cufilters::gst {
namespace {

constexpr std::int64_t kSamplePeriod = 16;

}  // namespace

Stopwatch::Stopwatch(Device& device, Stream& stream, Stats& stats)
    : stream_(stream),
      stats_(stats),
      start_(device.make_event(Timing::on)),
      stop_(device.make_event(Timing::on)) {}

void Stopwatch::start() {
  running_ = false;
  if (++frames_ > kSamplePeriod && frames_ - frames_covered_ < kSamplePeriod) return;
  collect();
  const std::scoped_lock lock(mutex_);
  if (uncollected_frames_ > 0) return;
  stream_.record(*start_);
  running_ = true;
}

void Stopwatch::stop() {
  if (!running_) return;
  stream_.record(*stop_);
  const std::scoped_lock lock(mutex_);
  uncollected_frames_ = frames_ - std::exchange(frames_covered_, frames_);
}

void Stopwatch::collect() {
  const std::scoped_lock lock(mutex_);
  if (uncollected_frames_ == 0 || !stop_->reached()) return;
  stats_.add_filter_time(stop_->since(*start_), std::exchange(uncollected_frames_, 0));
}

}  // namespace cufilters::gst
