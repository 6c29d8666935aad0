// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/check/gstharness.h>

#include <memory>
#include <string>

#include "tests/element/support/bin.h"
#include "tests/element/support/buffers.h"

namespace cufilters::test {

/// A playing chain of elements between the pads of a GstHarness. Downstream takes any caps, and
/// no GstVideoMeta unless told to.
class Harness : public Bin {
 public:
  Harness(const std::string& description, Hardware hardware, Context context = Context::shared);

  GstHarness* get() const { return harness_.get(); }

  /// Sends nothing if the caps are those of the last call.
  void set_input_caps(const std::string& caps);
  void set_input(const VideoInfo& info) { set_input_caps(caps_text(info)); }
  void require_output_caps(const std::string& caps);
  void accept_video_meta();
  Owned<GstCaps> output_caps() const;

  /// The answer to upstream's allocation query for the input's caps.
  Owned<GstQuery> propose_allocation();
  void send(GstEvent* event);
  /// A segment in time that starts at 0, as is due after a flush.
  void send_segment();

  GstFlowReturn push(Buffer buffer);
  /// Pushes a frame and pulls the result, without mapping it.
  Buffer process(Buffer buffer);
  /// The same, with the caps that the picture needs.
  Buffer process(const Picture& picture);
  Picture result_of(const Picture& picture);

 private:
  std::unique_ptr<GstHarness, void (*)(GstHarness*)> harness_{nullptr, gst_harness_teardown};
  std::string input_caps_;
};

}  // namespace cufilters::test
