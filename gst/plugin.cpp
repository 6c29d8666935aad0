// SPDX-License-Identifier: LGPL-2.1-or-later
#include <gst/gst.h>

#include <array>
#include <exception>

#include "gst/element/element.h"
#include "gst/elements/elements.h"
#include "gst/support/log.h"

namespace cufilters::gst {
namespace {

// Starting CUDA takes a second, so nothing here looks for a GPU.
gboolean register_elements(GstPlugin* plugin) noexcept {
  try {
    static const std::array filters{
        define_blur(),      define_box_blur(), define_convolve(), define_enhance(), define_gray(),
        define_laplacian(), define_lines(),    define_median(),   define_sharpen(), define_sobel()};
    for (const FilterDefinition& filter : filters) {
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
