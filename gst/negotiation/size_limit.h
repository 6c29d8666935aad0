// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <atomic>

namespace cufilters::gst {

/// The pad's template refuses frames that are too large, but upstream then only says
/// "not-negotiated". This posts the cause. Any thread may use it.
class SizeLimitNotice {
 public:
  /// For each accept-caps query. The caps event never arrives: whoever sends it asks first.
  void examine(GstElement* element, GstPad* sink_pad, GstQuery* query);
  /// For a new stream.
  void reset() { warned_ = failed_ = false; }

 private:
  // Upstream tries refused caps again before each later event and frame, but once is enough.
  std::atomic<bool> warned_ = false;
  std::atomic<bool> failed_ = false;
};

}  // namespace cufilters::gst
