// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/errors.h"

#include <memory>

#include "gst/log.h"
#include "gst/refs.h"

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

}  // namespace

void post_error(GstElement* element, const std::exception& error) noexcept {
  if (dynamic_cast<const BadInput*>(&error) != nullptr) {
    GST_ELEMENT_ERROR(element, STREAM, FORMAT, ("%s", error.what()), (nullptr));
  } else if (dynamic_cast<const NoGpu*>(&error) != nullptr) {
    GST_ELEMENT_ERROR(element, RESOURCE, NOT_FOUND, ("%s", error.what()), (nullptr));
  } else if (dynamic_cast<const std::invalid_argument*>(&error) != nullptr) {
    GST_ELEMENT_ERROR(element, LIBRARY, SETTINGS, ("%s", error.what()), (nullptr));
  } else if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    GST_ELEMENT_ERROR(element, RESOURCE, NO_SPACE_LEFT, ("Out of host memory"), (nullptr));
  } else {
    GST_ELEMENT_ERROR(element, LIBRARY, FAILED, ("%s", error.what()), (nullptr));
  }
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
