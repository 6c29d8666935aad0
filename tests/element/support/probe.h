// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <functional>
#include <utility>

#include "tests/element/support/owned.h"

namespace cufilters::test {

/// While it lives, calls a function on the streaming thread before each frame crosses a pad.
class Probe {
 public:
  Probe(GstElement* element, const char* pad, std::function<void(const Buffer&)> on_frame)
      : pad_(gst_element_get_static_pad(element, pad)),
        on_frame_(std::move(on_frame)),
        id_(gst_pad_add_probe(pad_.get(), GST_PAD_PROBE_TYPE_BUFFER, call, this, nullptr)) {}
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  ~Probe() { gst_pad_remove_probe(pad_.get(), id_); }

 private:
  static GstPadProbeReturn call(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer self) {
    static_cast<Probe*>(self)->on_frame_(Buffer(gst_buffer_ref(GST_PAD_PROBE_INFO_BUFFER(info))));
    return GST_PAD_PROBE_OK;
  }

  Owned<GstPad> pad_;
  std::function<void(const Buffer&)> on_frame_;
  gulong id_;
};

}  // namespace cufilters::test
