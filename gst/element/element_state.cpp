// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/element/element_state.h"

#include <utility>

#include "gst/gpu/gpu.h"

namespace cufilters::gst {

void ElementState::start() {
  // Opening a GPU sends queries and messages, whose handlers may call back: no lock yet.
  std::shared_ptr<Processor> processor =
      open_processor(element_, settings_.processor(), cancellation_);
  auto stream = std::make_shared<FilterStream>(element_, filter_, settings_, processor);
  cancellation_.withdraw();

  const StreamLock stream_lock = lock_stream();
  stream_ = std::move(stream);
  const std::scoped_lock lock(mutex_);
  stats_ = processor->stats();
  processor_ = std::move(processor);
}

void ElementState::stop() {
  // Their destructors wait for the device and the GL thread, so they run after the locks have gone.
  std::shared_ptr<Processor> stopped;
  std::shared_ptr<FilterStream> ended;
  const StreamLock stream_lock = lock_stream();
  ended.swap(stream_);
  const std::scoped_lock lock(mutex_);
  stopped.swap(processor_);
}

std::shared_ptr<Processor> ElementState::processor() const {
  const std::scoped_lock lock(mutex_);
  return processor_;
}

bool ElementState::on_gpu() const {
  if (!built_with_cuda_memory()) return false;
  const std::shared_ptr<Processor> running = processor();
  return running ? running->on_gpu() : settings_.processor().backend != BackendChoice::cpu;
}

bool ElementState::offer_context(GstQuery* query) const {
  const ProcessorSettings choice = settings_.processor();
  return choice.backend != BackendChoice::cpu && offer_gpu(element_, choice.device_id, query);
}

Ref<GstStructure> ElementState::stats() const {
  if (const std::shared_ptr<Processor> running = processor()) running->collect_stats();
  const std::scoped_lock lock(mutex_);
  return stats_->to_structure(filter_.takes_regions, filter_.readings);
}

ElementState::StreamLock ElementState::lock_stream() const {
  GRecMutex* mutex = GST_PAD_GET_STREAM_LOCK(GST_BASE_TRANSFORM_SINK_PAD(element_));
  g_rec_mutex_lock(mutex);
  return {mutex, g_rec_mutex_unlock};
}

}  // namespace cufilters::gst
