// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <functional>
#include <memory>
#include <string>

#include "gst/support/refs.h"

namespace cufilters::bench {

using gst::Ref;

/// A playing pipeline whose source is the caller's thread, and whose sink is a function.
class FedPipeline {
 public:
  using Sink = std::function<void(GstBuffer*)>;

  using PrepareSink = void (*)(GstPad* sink_pad);

  /// `elements` and `caps` are as gst-launch takes them.
  FedPipeline(const std::string& elements, const std::string& caps, Sink sink,
              PrepareSink prepare = nullptr);

  /// The pool that the first element offers upstream, active while the pipeline lives.
  GstBufferPool* offered_pool();
  void push(Ref<GstBuffer> buffer);
  /// Throws the first error that an element has posted, if any.
  void check() const;

 private:
  struct Stop {
    void operator()(GstElement* pipeline) const;
    void operator()(GstBufferPool* pool) const;
  };

  void play();
  void begin_stream();

  Sink sink_;
  Ref<GstCaps> caps_;
  Ref<GstPad> source_pad_;
  std::unique_ptr<GstElement, Stop> pipeline_;
  std::unique_ptr<GstBufferPool, Stop> pool_;
};

}  // namespace cufilters::bench
