// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/base/gstbasetransform.h>

#include <memory>
#include <mutex>

#include "core/plan/cancellation.h"
#include "gst/negotiation/size_limit.h"
#include "gst/stream/filter_stream.h"
#include "gst/stream/processor.h"
#include "gst/stream/shared_settings.h"

namespace cufilters::gst {

/// The C++ side of an element. Any thread may call these methods, at any time.
class ElementState {
 public:
  ElementState(GstElement* element, const Filter& filter)
      : element_(element), filter_(filter), settings_(filter) {}

  const Filter& filter() const { return filter_; }
  SharedSettings& settings() { return settings_; }
  SizeLimitNotice& size_limit() { return size_limit_; }

  void start();
  void stop();
  /// The only way to the stream. Runs use(stream) alone, or returns false if there is none.
  template <typename Use>
  bool with_stream(Use use) {
    const StreamLock lock = lock_stream();
    // A handler of a message that `use` posts may stop the element.
    const std::shared_ptr<FilterStream> stream = stream_;
    if (stream) use(*stream);
    return stream != nullptr;
  }
  /// Of the frame that is being filtered, and of later ones until it is withdrawn or the next
  /// start.
  Cancellation& cancellation() { return cancellation_; }

  /// Null unless started.
  std::shared_ptr<Processor> processor() const;
  /// Before the start, whether it might be.
  bool on_gpu() const;
  /// Answers a neighbour's query for a CUDA context before the start, with the one that it would
  /// take.
  bool offer_context(GstQuery* query) const;
  /// Those of the last run stay readable after it.
  Ref<GstStructure> stats() const;

 private:
  using StreamLock = std::unique_ptr<GRecMutex, decltype(&g_rec_mutex_unlock)>;

  /// The sink pad's, which the streaming thread holds already.
  StreamLock lock_stream() const;

  GstElement* element_;
  const Filter& filter_;
  SharedSettings settings_;
  SizeLimitNotice size_limit_;
  Cancellation cancellation_;
  std::shared_ptr<FilterStream> stream_;  // under the stream lock

  mutable std::mutex mutex_;
  std::shared_ptr<Processor> processor_;
  std::shared_ptr<Stats> stats_ = std::make_shared<Stats>("none");
};

struct Element : GstBaseTransform {
  ElementState state;
};

template <typename Object>
ElementState& state_of(Object* object) {
  return static_cast<Element*>(GST_BASE_TRANSFORM_CAST(object))->state;
}

}  // namespace cufilters::gst
