// SPDX-License-Identifier: LGPL-2.1-or-later
// The GL display and context that a pipeline's elements have in common.
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "gst/memory/gl/gl_access.h"
#include "gst/memory/gl/gl_memory.h"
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
GlRef<GstGLContext> application_context(GstElement* element) {
  GstGLContext* context = nullptr;
  if (const Ref<GstContext> offered = ask_for_context(element, "gst.gl.app_context")) {
    gst_structure_get(gst_context_get_structure(offered.get()), "context", GST_TYPE_GL_CONTEXT,
                      &context, nullptr);
  }
  return GlRef<GstGLContext>(context);
}

GlRef<GstGLDisplay> find_or_open_display(GstElement* element, GstGLContext* application) {
  GstGLDisplay* display = nullptr;
  const Ref<GstContext> offered = ask_for_context(element, GST_GL_DISPLAY_CONTEXT_TYPE);
  if (offered) gst_context_get_gl_display(offered.get(), &display);
  if (display == nullptr) {
    display =
        application != nullptr ? gst_gl_context_get_display(application) : gst_gl_display_new();
    gst_gl_element_propagate_display_context(element, display);
  }
  return GlRef<GstGLDisplay>(display);
}

GlRef<GstGLContext> create_context(GstGLDisplay* display, GstGLContext* application) {
  GstGLContext* context = nullptr;
  GError* failure = nullptr;
  if (gst_gl_display_create_context(display, application, &context, &failure) == FALSE) {
    const std::unique_ptr<GError, void (*)(GError*)> error(failure, g_error_free);
    throw std::runtime_error(std::string("OpenGL could not create a context: ") +
                             (error ? error->message : "no reason given"));
  }
  return GlRef<GstGLContext>(context);
}

GlRef<GstGLContext> find_or_create_context(GstElement* element) {
  const GlRef<GstGLContext> application = application_context(element);
  const GlRef<GstGLDisplay> display = find_or_open_display(element, application.get());

  GST_OBJECT_LOCK(display.get());
  const std::unique_ptr<GMutex, void (*)(GMutex*)> lock(GST_OBJECT_GET_LOCK(display.get()),
                                                        g_mutex_unlock);
  GlRef<GstGLContext> context(gst_gl_display_get_gl_context_for_thread(display.get(), nullptr));
  if (context) return context;
  context = create_context(display.get(), application.get());
  if (gst_gl_display_add_context(display.get(), context.get()) == FALSE) {
    throw std::runtime_error("The GL display refused a new context");
  }
  return context;
}

GlRef<GstGLContext> neighbours_context(GstElement* element) {
  GstGLContext* context = nullptr;
  if (gst_gl_query_local_gl_context(element, GST_PAD_SRC, &context) == FALSE) {
    gst_gl_query_local_gl_context(element, GST_PAD_SINK, &context);
  }
  return GlRef<GstGLContext>(context);
}

class PipelineSharing final : public GlSharing {
 public:
  explicit PipelineSharing(GstElement* element) : element_(element) {}

  // The search starts afresh each time, because the neighbours may have been replaced.
  Ref<GstBufferPool> make_pool() override {
    GlRef<GstGLContext> context = neighbours_context(element_);
    if (!context) context = find_or_create_context(element_);

    Ref<GstBufferPool> pool(gst_gl_buffer_pool_new(context.get()));
    const std::scoped_lock lock(mutex_);
    context_.swap(context);
    return pool;
  }

  bool answer_context_query(GstQuery* query) const override {
    const std::scoped_lock lock(mutex_);
    return context_ && gst_gl_handle_context_query(element_, query, context_->display,
                                                   context_.get(), nullptr) != FALSE;
  }

 private:
  GstElement* element_;
  mutable std::mutex mutex_;
  GlRef<GstGLContext> context_;
};

}  // namespace

bool built_with_gl_memory() {
  return true;
}

std::shared_ptr<GlSharing> make_gl_sharing(GstElement* element) {
  return std::make_shared<PipelineSharing>(element);
}

}  // namespace cufilters::gst
