// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/support/errors.h"

#include <memory>
#include <new>

#include "gst/support/log.h"
#include "gst/support/refs.h"

namespace cufilters::gst {
namespace {

class WeakElement {
 public:
  explicit WeakElement(GstElement* element) { g_weak_ref_init(&ref_, element); }
  WeakElement(const WeakElement&) = delete;
  WeakElement& operator=(const WeakElement&) = delete;
  ~WeakElement() { g_weak_ref_clear(&ref_); }

  Ref<GstElement> lock() {
    return Ref<GstElement>(static_cast<GstElement*>(g_weak_ref_get(&ref_)));
  }

 private:
  GWeakRef ref_{};
};

GQuark failed_quark() {
  static const GQuark quark = g_quark_from_static_string("cufilters-failed");
  return quark;
}

/// Of several threads that fail at once, one is the first.
bool fails_first(GstElement* element) {
  return g_object_replace_qdata(G_OBJECT(element), failed_quark(), nullptr, element, nullptr,
                                nullptr) != FALSE;
}

template <typename Kind>
bool is(const std::exception& error) {
  return dynamic_cast<const Kind*>(&error) != nullptr;
}

}  // namespace

void post_error(GstElement* element, const std::exception& error) noexcept {
  const char* text = is<std::bad_alloc>(error) ? "Out of host memory" : error.what();
  if (is<BadInput>(error)) {
    GST_ELEMENT_ERROR(element, STREAM, FORMAT, ("%s", text), (nullptr));
  } else if (is<std::invalid_argument>(error)) {
    GST_ELEMENT_ERROR(element, LIBRARY, SETTINGS, ("%s", text), (nullptr));
  } else if (!fails_first(element)) {
    GST_WARNING_OBJECT(element, "after the error: %s", text);
  } else if (is<NoGpu>(error)) {
    GST_ELEMENT_ERROR(element, RESOURCE, NOT_FOUND, ("%s", text), (nullptr));
  } else if (is<std::bad_alloc>(error)) {
    GST_ELEMENT_ERROR(element, RESOURCE, NO_SPACE_LEFT, ("%s", text), (nullptr));
  } else {
    GST_ELEMENT_ERROR(element, LIBRARY, FAILED, ("%s", text), (nullptr));
  }
}

bool has_failed(GstElement* element) {
  return g_object_get_qdata(G_OBJECT(element), failed_quark()) != nullptr;
}

void forget_failure(GstElement* element) {
  g_object_set_qdata(G_OBJECT(element), failed_quark(), nullptr);
}

void post_warning(GstElement* element, const std::string& text) {
  GST_ELEMENT_WARNING(element, LIBRARY, SETTINGS, ("%s", text.c_str()), (nullptr));
}

ErrorReporter weak_error_reporter(GstElement* element) {
  return [weak = std::make_shared<WeakElement>(element)](const std::exception& error) {
    if (const Ref<GstElement> alive = weak->lock()) {
      post_error(alive.get(), error);
    } else {
      GST_ERROR("%s", error.what());
    }
  };
}

}  // namespace cufilters::gst
