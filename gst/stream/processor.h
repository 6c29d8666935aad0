// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <memory>

#include "core/plan/backend.h"
#include "core/plan/cancellation.h"
#include "gst/support/refs.h"
#include "gst/support/stats.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {

enum class BackendChoice { automatic, cuda, cpu };

/// The properties that every element has, and that choose its Processor.
struct ProcessorSettings {
  BackendChoice backend = BackendChoice::automatic;
  int device_id = -1;
  int threads = 0;

  bool operator==(const ProcessorSettings&) const = default;
};

/// A back end, with all that it takes to run it on GStreamer's buffers.
class Processor {
 public:
  virtual ~Processor() = default;

  // For the streaming thread.
  virtual Backend& backend() = 0;
  virtual void process(const VideoBuffer& input, const VideoBuffer& output) = 0;
  /// The output has gone downstream. Until now, process() may keep a reference to its input.
  virtual void release_input() {}
  /// Waits for work that process() only queued.
  virtual void finish() {}
  /// The pool whose buffers, with these caps, this processor reads (on the sink side) or writes
  /// fastest.
  virtual Ref<GstBufferPool> make_pool(const GstCaps* caps, GstPadDirection side) = 0;

  // For any thread.
  virtual bool on_gpu() const = 0;
  virtual bool answer_context_query(GstQuery* /*query*/) { return false; }
  virtual const std::shared_ptr<Stats>& stats() const = 0;
  /// Adds the times of frames that have finished meanwhile to stats(), without waiting.
  virtual void collect_times() {}
};

/// Throws NoGpu if the settings demand a GPU and none works. On the CPU, where a frame can take
/// seconds, process() throws Cancelled on request.
std::shared_ptr<Processor> open_processor(GstElement* element, const ProcessorSettings& settings,
                                          const Cancellation& cancellation);

}  // namespace cufilters::gst
