// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <chrono>
#include <functional>
#include <map>

#include "core/plan/executor.h"
#include "gst/regions/frame_notes.h"
#include "gst/regions/region_finder.h"

namespace cufilters::gst {

/// What one source's frames leave for its next, whatever their places in a batch.
struct Source {
  History history;
  Tracking tracking;
  unsigned pad = 0;
  std::chrono::nanoseconds last_seen{};
};

/// A stream without batches has one.
class Sources {
 public:
  static constexpr std::size_t kMost = 1024;

  /// `finish_kernels` is called before a source's memory is freed.
  explicit Sources(std::function<void()> finish_kernels)
      : finish_kernels_(std::move(finish_kernels)) {}

  /// Throws BadInput if it is one too many.
  Source& see(const FrameNotes& frame, std::chrono::nanoseconds now);
  Source& at(SourceId id) { return sources_.at(id); }
  void forget_history();
  void drop_held_boxes();

  void free_pad(unsigned pad);
  /// For those that went without a word.
  void free_unseen(std::chrono::nanoseconds now);

 private:
  template <typename Predicate>
  void free_where(Predicate has_gone);

  std::function<void()> finish_kernels_;
  std::map<SourceId, Source> sources_;
};

}  // namespace cufilters::gst
