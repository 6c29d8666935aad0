// SPDX-License-Identifier: LGPL-2.1-or-later
// An accelerator, as far as moving frames needs to know it. cuda/ implements this, and so does a
// simulation in the tests, which lets the memory bookkeeping be tested where there is no GPU.
// Everything here may outlive the Device that made it. Failures are exceptions.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/plan/backend.h"

namespace cufilters {

enum class Timing { off, on };

/// A point in a stream's work. One that was never recorded has been reached.
class Event {
 public:
  virtual ~Event() = default;

  virtual bool reached() const = 0;
  virtual void wait() const = 0;
  /// Both events are timed and have been reached.
  virtual std::chrono::nanoseconds since(const Event& start) const = 0;
};

/// A queue of work that runs in order. Only finish() makes the caller wait.
class Stream {
 public:
  virtual ~Stream() = default;

  virtual void upload(std::uint8_t* device, const std::uint8_t* pinned, std::size_t bytes) = 0;
  virtual void download(std::uint8_t* pinned, const std::uint8_t* device, std::size_t bytes) = 0;
  virtual void record(Event& event) = 0;
  /// Later work runs after the event's latest recording.
  virtual void follow(const Event& event) = 0;
  /// Later work runs after all that is now queued on someone else's stream; null is the default
  /// stream.
  virtual void follow_foreign(void* native_stream) = 0;
  /// Later work on someone else's stream runs after the event's latest recording.
  virtual void lead_foreign(void* native_stream, const Event& event) = 0;
  virtual void finish() = 0;

  /// A back end that queues its work here, and must not outlive this stream.
  virtual std::unique_ptr<Backend> make_backend() = 0;
};

class Device : public Allocator {
 public:
  /// Devices with the same context can use each other's memory and events.
  virtual const void* context() const = 0;

  /// This too starts as zeros, so that row padding never shows stale data.
  virtual Allocation allocate_pinned(std::size_t bytes) = 0;

  virtual std::unique_ptr<Stream> make_stream() = 0;
  virtual std::unique_ptr<Event> make_event(Timing timing) = 0;
};

}  // namespace cufilters
