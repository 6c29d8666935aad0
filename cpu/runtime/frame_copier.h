// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

#include "core/frame/format.h"
#include "core/frame/frame.h"

namespace cufilters::cpu {

/// Copies frames from top to bottom on several threads, so that the start of a frame can be used
/// before its end has been copied. The copy goes past the cache, where a device reads it fastest.
class FrameCopier {
 public:
  /// Is given the first of the target's rows that may be incomplete; the planes before that row's
  /// are complete too. The calls come from any of the threads, one at a time and in order.
  using Progress = std::function<void(const std::uint8_t* row)>;

  /// Threads that have slept since the last frame cost more to wake than a small frame's copy.
  enum class Aim { soonest, least_work };

  /// `threads` is as for make_backend.
  explicit FrameCopier(int threads);

  /// `progress` may be empty, and is not told of the end.
  void copy(const SourceFrame& source, const TargetFrame& target, const Format& format, Aim aim,
            const Progress& progress);

 private:
  struct Piece {
    SourcePlane source;
    TargetPlane target;
    int row_bytes;
    int rows;
    bool copied = false;
  };

  void cut(const SourceFrame& source, const TargetFrame& target, const Format& format);
  void work(const Progress& progress);

  int threads_;
  std::mutex mutex_;
  std::vector<Piece> pieces_;
  std::size_t begun_ = 0;
  std::size_t complete_ = 0;  // all pieces before this one
  bool reporting_ = false;
};

}  // namespace cufilters::cpu
