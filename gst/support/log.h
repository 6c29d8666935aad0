// SPDX-License-Identifier: LGPL-2.1-or-later
// Makes GST_INFO and its kin write to the `cufilters` category.
#pragma once

#include <gst/gst.h>

namespace cufilters::gst {

inline GstDebugCategory* log_category() {
  static GstDebugCategory* const category = [] {
    GstDebugCategory* made = nullptr;
    GST_DEBUG_CATEGORY_INIT(made, "cufilters", 0, "CUDA and SIMD video filters");
    return made;
  }();
  return category;
}

}  // namespace cufilters::gst

#define GST_CAT_DEFAULT ::cufilters::gst::log_category()
