// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/gpu/fenced_stream.h"

#include <utility>

namespace cufilters::gst {

FencedStream::FencedStream(std::shared_ptr<Device> device)
    : device_(std::move(device)), stream_(device_->make_stream()) {}

FencedStream::~FencedStream() {
  wait_unless_failed([&] { stream_->finish(); });
}

Fence FencedStream::mark() {
  try {
    std::shared_ptr<Event> event = spare_event();
    stream_->record(*event);
    return {std::move(event), this};
  } catch (const std::exception&) {
    // Without a fence, nobody could wait for the work before freeing or reusing its memory.
    wait_unless_failed([&] { stream_->finish(); });
    throw;
  }
}

void FencedStream::follow(const Fence& fence) {
  if (fence.event && fence.stream != this) stream_->follow(*fence.event);
}

std::shared_ptr<Event> FencedStream::spare_event() {
  const std::scoped_lock lock(mutex_);
  for (const std::shared_ptr<Event>& event : events_) {
    if (event.use_count() == 1) return event;
  }
  return events_.emplace_back(device_->make_event(Timing::off));
}

}  // namespace cufilters::gst
