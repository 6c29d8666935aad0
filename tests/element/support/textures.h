// SPDX-License-Identifier: LGPL-2.1-or-later
// Pictures to GLMemory and back, without a screen. Failures are exceptions.
#pragma once

#include <gst/gl/gl.h>

#include <memory>
#include <string>

#include "tests/element/support/buffers.h"

namespace cufilters::test {

constexpr const char* kGlCaps = "video/x-raw(memory:GLMemory),texture-target=2D";

/// Makes GStreamer draw on EGL's first device, unless the environment says otherwise.
void choose_headless_gl();

/// A GL display and a context, as an application would hold them. GStreamer shuts EGL down when
/// any display goes, so a process can use only one at a time.
class Canvas {
 public:
  Canvas();

  GstGLContext* context() const { return context_.get(); }
  bool is_nvidia() const;

  void lend_display_to(GstElement* element) const;
  void lend_context_to(GstElement* element) const;

  /// Textures with a GstGLSyncMeta, whose contents are still on the host.
  Buffer pending_textures_of(const Picture& picture) const;
  /// The same, once they have been uploaded.
  Buffer textures_of(const Picture& picture) const;

 private:
  std::unique_ptr<GstGLDisplay, void (*)(gpointer)> display_;
  std::unique_ptr<GstGLContext, void (*)(gpointer)> context_{nullptr, gst_object_unref};
};

/// The context of the buffer's first texture.
GstGLContext* gl_context_of(const Buffer& buffer);

/// What the textures hold, whatever their copies on the host do.
Picture picture_in_textures(const Buffer& buffer, const VideoInfo& info);

}  // namespace cufilters::test
