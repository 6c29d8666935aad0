// SPDX-License-Identifier: LGPL-2.1-or-later
// What the elements need of a kind of memory.
#pragma once

#include <gst/gst.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gst/gpu/gpu_session.h"
#include "gst/regions/frame_notes.h"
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

/// The frames of one buffer.
struct Batch {
  unsigned capacity = 1;
  std::vector<VideoBuffer> frames;
};

/// An element's use of one kind of memory, from its start to its stop.
class Memory {
 public:
  virtual ~Memory() = default;

  /// The pool whose buffers the element reads (on the sink side) or writes fastest. Null
  /// for a kind that has make_output() in its place.
  virtual Ref<GstBufferPool> make_pool(GstPadDirection side) = 0;
  /// For a kind whose outputs depend on more of the input than its caps.
  virtual Ref<GstBuffer> make_output(GstBuffer* /*input*/, GstCaps* /*caps*/,
                                     bool /*changes_format*/) {
    return nullptr;
  }
  virtual void add_pool_options(GstStructure* /*config*/) const {}
  /// Whether a pool that downstream offers will do as well.
  virtual bool takes_pool(GstBufferPool* /*offered*/) const { return false; }
  virtual void ask_for_metas(GstQuery* /*allocation*/) const {}
  /// Whether the meta is about this kind of memory, though it lacks the tag.
  virtual bool owns(const GstMeta& /*meta*/) const { return false; }
  /// For any thread.
  virtual bool answer_context_query(GstQuery* /*query*/) const { return false; }

  /// Throws BadInput unless the buffer holds whole frames.
  virtual void list_frames(GstBuffer* buffer, const VideoFormat& video, Batch& batch) {
    batch.capacity = 1;
    batch.frames.assign({VideoBuffer(buffer, video)});
  }
  /// Before any input is read, whatever its caps say.
  virtual void await_producer(GstBuffer* /*input*/) {}
  /// After an output in this kind of memory has been written.
  virtual void signal_consumer(GstBuffer* /*output*/) {}
  /// In place of those two, for an input that goes on as it is.
  virtual void pass_on(GstBuffer* /*input*/) {}

  /// Only on a GPU. `access` is GST_MAP_READ for the input, or GST_MAP_WRITE.
  virtual std::unique_ptr<Route> make_route(GstMapFlags access) = 0;
};

struct MemoryKind {
  const char* feature;
  const char* formats;
  /// More formats, which a source gets only if it has none of those.
  const char* last_choices = nullptr;
  bool needs_gpu = false;
  /// Frames come and go in it, or do neither. It is taken only where upstream has nothing else.
  bool stands_apart = false;
  /// A field that its caps have, and no others.
  const char* field = nullptr;
  const char* field_value = nullptr;
  /// Whether the libraries that it opens at run time are there.
  bool (*is_installed)() = [] { return true; };
  /// For the metas of the kind's framework, which stay with frames that leave for other memory.
  void (*read_notes)(GstBuffer* buffer, unsigned capacity, std::span<FrameNotes> notes) = nullptr;
  /// The muxer's pad whose frames an event says are over.
  std::optional<unsigned> (*ended_pad)(GstEvent* event) = nullptr;
  /// `gpu` is null on the CPU, and else outlives the result.
  std::unique_ptr<Memory> (*open)(GstElement* element, GpuSession* gpu);

  bool works(bool on_gpu) const { return (on_gpu || !needs_gpu) && is_installed(); }
};

/// The route for any frame that the host can map: a copy by up to `threads`, through a mirrored
/// buffer in the format's default layout.
std::unique_ptr<Route> make_staging_route(GpuSession& session, GstMapFlags access, int threads);

// Each has a folder here, and is null in a build without it.
const MemoryKind* cuda_memory();
const MemoryKind* system_memory();
const MemoryKind* gl_memory();
const MemoryKind* nvmm_memory();

}  // namespace cufilters::gst
