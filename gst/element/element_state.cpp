// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/element/element_state.h"

#include <stdexcept>
#include <string>
#include <utility>

#include "gst/gpu/gpu.h"
#include "gst/live_settings.h"
#include "gst/support/errors.h"

namespace cufilters::gst {

ElementState::ElementState(GstElement* element, const FilterDefinition& filter)
    : element_(element), filter_(filter), live_settings_(LiveSettings{filter.defaults}) {}

const std::vector<Property>& ElementState::processor_properties() {
  static const std::vector<Property> rows = [] {
    const GType backend_type = register_enum(
        "GstCuFiltersBackend",
        {choice(BackendChoice::automatic, "auto", "CUDA where it works, else the CPU"),
         choice(BackendChoice::cuda, "cuda", "CUDA, or an error that says why not"),
         choice(BackendChoice::cpu, "cpu", "The CPU")});
    PropertyTable<ProcessorSettings> properties(GST_PARAM_MUTABLE_READY);
    properties.add({"backend", "Back end", "Where the filter runs; the result is the same"},
                   &ProcessorSettings::backend, backend_type);
    properties.add({"cuda-device-id", "CUDA device",
                    "The GPU's number (-1 = the pipeline's GPU, else the first)"},
                   &ProcessorSettings::device_id, -1, G_MAXINT);
    properties.add({"n-threads", "Threads",
                    "The most CPU threads that work on a frame, up to the cores that the process "
                    "may use (0 = all of those)"},
                   &ProcessorSettings::threads, 0, G_MAXINT);
    return properties.rows();
  }();
  return rows;
}

void ElementState::set_processor_property(const Property& property, GParamSpec* spec,
                                          const GValue* value) {
  if (!processor()) return processor_settings_.set(property, value);

  std::any wanted = processor_settings_.snapshot();
  property.set(wanted, value);
  if (std::any_cast<ProcessorSettings>(wanted) == processor_choice()) return;
  post_warning(element_, std::string(spec->name) +
                             " keeps its value: it can change only in the NULL and READY states");
}

void ElementState::set_live_property(const Property& property, GParamSpec* spec,
                                     const GValue* value) {
  try {
    live_settings_.set(property, value);
  } catch (const std::invalid_argument& error) {
    post_warning(element_, std::string(error.what()) + " (" + spec->name + " keeps its value)");
  }
}

void ElementState::start() {
  // Opening a GPU sends queries and messages, whose handlers may call back: no lock yet.
  std::shared_ptr<Processor> processor =
      open_processor(element_, processor_choice(), cancellation_);
  std::shared_ptr<GlSharing> gl_sharing = make_gl_sharing(element_);
  auto stream =
      std::make_shared<FilterStream>(element_, filter_, live_settings_, processor, gl_sharing);
  cancellation_.withdraw();

  const StreamLock stream_lock = lock_stream();
  stream_ = std::move(stream);
  const std::scoped_lock lock(mutex_);
  stats_ = processor->stats();
  processor_ = std::move(processor);
  gl_sharing_ = std::move(gl_sharing);
}

void ElementState::stop() {
  // Their destructors wait for the device and the GL thread, so they run after the locks have gone.
  std::shared_ptr<Processor> stopped;
  std::shared_ptr<GlSharing> left;
  std::shared_ptr<FilterStream> ended;
  const StreamLock stream_lock = lock_stream();
  ended.swap(stream_);
  const std::scoped_lock lock(mutex_);
  stopped.swap(processor_);
  left.swap(gl_sharing_);
}

std::shared_ptr<Processor> ElementState::processor() const {
  const std::scoped_lock lock(mutex_);
  return processor_;
}

std::shared_ptr<GlSharing> ElementState::gl_sharing() const {
  const std::scoped_lock lock(mutex_);
  return gl_sharing_;
}

bool ElementState::takes_cuda_memory() const {
  if (!built_with_cuda_memory()) return false;
  const std::shared_ptr<Processor> running = processor();
  return running ? running->on_gpu() : processor_choice().backend != BackendChoice::cpu;
}

bool ElementState::offer_context(GstQuery* query) const {
  const ProcessorSettings choice = processor_choice();
  return choice.backend != BackendChoice::cpu && offer_gpu(element_, choice.device_id, query);
}

Ref<GstStructure> ElementState::stats() const {
  if (const std::shared_ptr<Processor> running = processor()) running->collect_times();
  const std::scoped_lock lock(mutex_);
  return stats_->to_structure();
}

ElementState::StreamLock ElementState::lock_stream() const {
  GRecMutex* mutex = GST_PAD_GET_STREAM_LOCK(GST_BASE_TRANSFORM_SINK_PAD(element_));
  g_rec_mutex_lock(mutex);
  return {mutex, g_rec_mutex_unlock};
}

ProcessorSettings ElementState::processor_choice() const {
  return std::any_cast<ProcessorSettings>(processor_settings_.snapshot());
}

}  // namespace cufilters::gst
