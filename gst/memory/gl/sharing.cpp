// SPDX-License-Identifier: LGPL-2.1-or-later
// The GL display and context that a pipeline's elements have in common.
#include <stdexcept>
#include <string>

#include "gst/memory/gl/gl_access.h"
#include "gst/support/context_search.h"

namespace cufilters::gst {
namespace {

/// The first that is offered. May be null.
Ref<GstContext> ask_for_context(GstElement* element, const char* type) {
  Ref<GstContext> found;
  search_for_context(element, type, [&](GstContext* offered) {
    found.reset(gst_context_ref(offered));
    return true;
  });
  return found;
}

/// The application's own context, with which ours must share textures. May be null.
Ref<GstGLContext> application_context(GstElement* element) {
  GstGLContext* context = nullptr;
  if (const Ref<GstContext> offered = ask_for_context(element, "gst.gl.app_context")) {
    gst_structure_get(gst_context_get_structure(offered.get()), "context", GST_TYPE_GL_CONTEXT,
                      &context, nullptr);
  }
  return Ref<GstGLContext>(context);
}

Ref<GstGLDisplay> find_or_open_display(GstElement* element, GstGLContext* application) {
  GstGLDisplay* display = nullptr;
  const Ref<GstContext> offered = ask_for_context(element, GST_GL_DISPLAY_CONTEXT_TYPE);
  if (offered) gst_context_get_gl_display(offered.get(), &display);
  if (display == nullptr) {
    display =
        application != nullptr ? gst_gl_context_get_display(application) : gst_gl_display_new();
    gst_gl_element_propagate_display_context(element, display);
  }
  return Ref<GstGLDisplay>(display);
}

Ref<GstGLContext> create_context(GstGLDisplay* display, GstGLContext* application) {
  GstGLContext* context = nullptr;
  GError* failure = nullptr;
  if (gst_gl_display_create_context(display, application, &context, &failure) == FALSE) {
    const std::unique_ptr<GError, void (*)(GError*)> error(failure, g_error_free);
    throw std::runtime_error(std::string("OpenGL could not create a context: ") +
                             (error ? error->message : "no reason given"));
  }
  return Ref<GstGLContext>(context);
}

Ref<GstGLContext> find_or_create_context(GstElement* element) {
  const Ref<GstGLContext> application = application_context(element);
  const Ref<GstGLDisplay> display = find_or_open_display(element, application.get());

  GST_OBJECT_LOCK(display.get());
  const std::unique_ptr<GMutex, void (*)(GMutex*)> lock(GST_OBJECT_GET_LOCK(display.get()),
                                                        g_mutex_unlock);
  Ref<GstGLContext> context(gst_gl_display_get_gl_context_for_thread(display.get(), nullptr));
  if (context) return context;
  context = create_context(display.get(), application.get());
  if (gst_gl_display_add_context(display.get(), context.get()) == FALSE) {
    throw std::runtime_error("The GL display refused a new context");
  }
  return context;
}

}  // namespace

Ref<GstGLContext> pipeline_gl_context(GstElement* element) {
  GstGLContext* context = nullptr;
  if (gst_gl_query_local_gl_context(element, GST_PAD_SRC, &context) == FALSE) {
    gst_gl_query_local_gl_context(element, GST_PAD_SINK, &context);
  }
  return context != nullptr ? Ref<GstGLContext>(context) : find_or_create_context(element);
}

}  // namespace cufilters::gst
