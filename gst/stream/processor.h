// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <memory>

#include "core/plan/cancellation.h"
#include "core/plan/executor.h"
#include "gst/memory/memories.h"
#include "gst/stream/settings.h"
#include "gst/support/stats.h"

namespace cufilters::gst {

/// A back end, with all that it takes to run it on GStreamer's buffers.
class Processor {
 public:
  virtual ~Processor() = default;

  // For the streaming thread.
  virtual void process(const Job& job, const VideoBuffer& input, const VideoBuffer& output) = 0;
  /// The output has gone downstream. Until now, process() may keep a reference to its input.
  virtual void release_input() {}
  /// Waits for work that process() only queued.
  virtual void finish() {}

  // For any thread.
  virtual const Memories& memories() const = 0;
  virtual bool on_gpu() const = 0;
  virtual bool answer_context_query(GstQuery* /*query*/) { return false; }
  virtual const std::shared_ptr<Stats>& stats() const = 0;
  /// Adds the times and readings of frames that have finished meanwhile to stats(), without
  /// waiting.
  virtual void collect_stats() {}
};

/// Throws NoGpu if the settings demand a GPU and none works. On the CPU, where a frame can take
/// seconds, process() throws Cancelled on request.
std::shared_ptr<Processor> open_processor(GstElement* element, const ProcessorSettings& settings,
                                          const Cancellation& cancellation);

/// Finds the shortest way for each buffer to the device and back, whatever its caps say. `threads`
/// copy the frames that lie in pageable memory.
std::shared_ptr<Processor> make_gpu_processor(GstElement* element, std::unique_ptr<Gpu> gpu,
                                              int threads);

}  // namespace cufilters::gst
