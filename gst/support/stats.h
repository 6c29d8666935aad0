// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <span>

#include "core/plan/readings.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

/// What an element has done since it started. Any thread may count and read.
class Stats {
 public:
  explicit Stats(const char* backend) : backend_(backend) {}

  void count_frame(int detections) {
    const std::scoped_lock lock(mutex_);
    ++frames_;
    regions_ += detections;
    if (detections > 0) ++frames_with_regions_;
  }
  void count_upload() { ++uploads_; }
  void count_download() { ++downloads_; }

  /// Each of `frames` took that long.
  void add_filter_time(std::chrono::nanoseconds time, std::int64_t frames = 1) {
    const std::scoped_lock lock(mutex_);
    total_time_ += time * frames;
    timed_frames_ += frames;
  }

  void set_readings(const Readings::Values& readings) {
    const std::scoped_lock lock(mutex_);
    readings_ = readings;
  }

  Ref<GstStructure> to_structure(bool with_regions,
                                 std::span<const char* const> reading_names) const {
    const std::scoped_lock lock(mutex_);
    const guint64 average_time = timed_frames_ == 0 ? 0 : total_time_.count() / timed_frames_;
    // clang-format off
    Ref<GstStructure> stats(gst_structure_new("cufilters-stats",
        "backend", G_TYPE_STRING, backend_,
        "frames", G_TYPE_UINT64, frames_,
        "uploads", G_TYPE_UINT64, uploads_.load(),
        "downloads", G_TYPE_UINT64, downloads_.load(),
        "average-time", G_TYPE_UINT64, average_time,
        nullptr));
    // clang-format on
    if (with_regions) {
      gst_structure_set(stats.get(), "regions", G_TYPE_UINT64, regions_, "frames-with-regions",
                        G_TYPE_UINT64, frames_with_regions_, nullptr);
    }
    for (std::size_t index = 0; index < reading_names.size(); ++index) {
      gst_structure_set(stats.get(), reading_names[index], G_TYPE_DOUBLE,
                        gdouble{readings_.at(index)}, nullptr);
    }
    return stats;
  }

 private:
  const char* backend_;
  std::atomic<guint64> uploads_ = 0;
  std::atomic<guint64> downloads_ = 0;

  mutable std::mutex mutex_;
  guint64 frames_ = 0;
  guint64 regions_ = 0;
  guint64 frames_with_regions_ = 0;
  std::chrono::nanoseconds total_time_{};
  std::int64_t timed_frames_ = 0;
  Readings::Values readings_{};
};

}  // namespace cufilters::gst
