// SPDX-License-Identifier: LGPL-2.1-or-later
// Exceptions stop here, and go on as messages on the bus.
#pragma once

#include <gst/gst.h>

#include <exception>
#include <functional>
#include <stdexcept>
#include <string>

namespace cufilters::gst {

/// The stream is at fault, not the machine.
class BadInput : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

class NoGpu : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Unless a frame or a setting is at fault, the element has failed from then on. What goes wrong
/// in a failed element follows from the first error, and is only logged.
void post_error(GstElement* element, const std::exception& error) noexcept;

/// A failed element takes no frames, since they may never have been written.
bool has_failed(GstElement* element);
/// For a start or a flush, after which the element tries again.
void forget_failure(GstElement* element);

/// For a setting that does not do what it says.
void post_warning(GstElement* element, const std::string& text);

/// Runs the body of a GStreamer callback, and returns whether it got through.
template <typename Body>
gboolean guarded(GstElement* element, Body body) noexcept {
  try {
    body();
    return TRUE;
  } catch (const std::exception& error) {
    post_error(element, error);
    return FALSE;
  }
}

using ErrorReporter = std::function<void(const std::exception&)>;

/// For what may outlive the element, as its buffers do. Once it is gone, errors are only logged.
ErrorReporter weak_error_reporter(GstElement* element);

}  // namespace cufilters::gst
