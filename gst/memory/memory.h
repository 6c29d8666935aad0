// SPDX-License-Identifier: LGPL-2.1-or-later
// What the elements need of a kind of memory.
#pragma once

#include <gst/gst.h>

#include <memory>
#include <optional>

#include "gst/gpu/gpu_session.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {

/// A way between the kernels and an element's input, or its output. It takes a frame at a time.
class Route {
 public:
  virtual ~Route() = default;

  /// The planes on the device, for the work that is queued next. Nothing if the frame cannot go
  /// this way.
  virtual std::optional<TargetFrame> begin(const VideoBuffer& frame) = 0;
  /// That work ends at `done`.
  virtual void end(const VideoBuffer& frame, const Fence& done) = 0;
  /// After end(), or in its place after a failure.
  virtual void close() noexcept {}
  /// The output has gone downstream. Until now, end() may keep a reference to an input.
  virtual void release() {}
  /// For the log.
  virtual const char* description() const = 0;
};

/// An element's use of one kind of memory, from its start to its stop.
class Memory {
 public:
  virtual ~Memory() = default;

  /// The pool whose buffers the element reads (on the sink side) or writes fastest.
  virtual Ref<GstBufferPool> make_pool(GstPadDirection side) = 0;
  virtual void add_pool_options(GstStructure* /*config*/) const {}
  /// Whether a pool that downstream offers will do as well.
  virtual bool takes_any_pool() const { return false; }
  virtual void ask_for_metas(GstQuery* /*allocation*/) const {}
  /// Whether the meta is about this kind of memory, though it lacks the tag.
  virtual bool owns(const GstMeta& /*meta*/) const { return false; }
  /// For any thread.
  virtual bool answer_context_query(GstQuery* /*query*/) const { return false; }

  /// Before any input is read, whatever its caps say.
  virtual void await_producer(GstBuffer* /*input*/) {}
  /// After an output in this kind of memory has been written.
  virtual void signal_consumer(GstBuffer* /*output*/) {}

  /// Only on a GPU. `access` is GST_MAP_READ for the input, or GST_MAP_WRITE.
  virtual std::unique_ptr<Route> make_route(GstMapFlags access) = 0;
};

struct MemoryKind {
  const char* feature;
  const char* formats;
  bool needs_gpu = false;
  /// A field that its caps have, and no others.
  const char* field = nullptr;
  const char* field_value = nullptr;
  /// `gpu` is null on the CPU, and else outlives the result.
  std::unique_ptr<Memory> (*open)(GstElement* element, GpuSession* gpu);
};

/// The route for any frame that the host can map: a copy by up to `threads`, through a mirrored
/// buffer in the format's default layout.
std::unique_ptr<Route> make_staging_route(GpuSession& session, GstMapFlags access, int threads);

// Each has a folder here, and is null in a build without it.
const MemoryKind* cuda_memory();
const MemoryKind* system_memory();
const MemoryKind* gl_memory();

}  // namespace cufilters::gst
