// SPDX-License-Identifier: LGPL-2.1-or-later
#include <gst/gst.h>

#include <exception>

#include "gst/element/element.h"
#include "gst/support/log.h"

namespace cufilters::gst {
namespace {

// Starting CUDA takes a second, so nothing here looks for a GPU.
gboolean register_elements(GstPlugin* plugin) noexcept {
  try {
    for (const Filter& filter : filter_list()) {
      if (gst_element_register(plugin, filter.names.factory, GST_RANK_NONE, element_type(filter)) ==
          FALSE) {
        return FALSE;
      }
    }
    return TRUE;
  } catch (const std::exception& error) {
    GST_ERROR("%s", error.what());
    return FALSE;
  }
}

}  // namespace
}  // namespace cufilters::gst

GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, cufilters,
                  "Smoothing, sharpening, edge and convolution filters for CUDA and the CPU",
                  cufilters::gst::register_elements, VERSION, "LGPL", PACKAGE, PACKAGE)
