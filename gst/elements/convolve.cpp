// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/text/kernel_text.h"
#include "gst/elements/common_properties.h"
#include "gst/elements/elements.h"

namespace cufilters::gst {
namespace {

void set_horizontal(ConvolveSettings& settings, OptionalText text) {
  settings.horizontal = text.value_or("");
  if (!read_taps("horizontal", settings.horizontal).empty()) settings.kernel_set_last = false;
}

void set_vertical(ConvolveSettings& settings, OptionalText text) {
  settings.vertical = text.value_or("");
  if (!read_taps("vertical", settings.vertical).empty()) settings.kernel_set_last = false;
}

void set_kernel(ConvolveSettings& settings, OptionalText text) {
  settings.kernel = text.value_or("");
  if (!read_kernel("kernel", settings.kernel).taps.empty()) settings.kernel_set_last = true;
}

const char* caveat(const std::any& settings, const Format& /*format*/) {
  if (!amplifies_rounding(std::any_cast<const ConvolveSettings&>(settings))) return nullptr;
  return "normalize divides by the kernel's sum, which is nearly 0, and so amplifies the picture "
         "many times: if the weights are meant to cancel, set normalize=false";
}

}  // namespace

FilterDefinition define_convolve() {
  PropertyTable<ConvolveSettings> properties;
  properties.add({"horizontal", "Horizontal taps",
                  "A separable kernel's weights from left to right, such as 1 2 1. Their count is "
                  "odd, up to 255 (NULL = 1)"},
                 set_horizontal);
  properties.add({"vertical", "Vertical taps",
                  "A separable kernel's weights from top to bottom, such as 1 2 1. Their count is "
                  "odd, up to 255 (NULL = 1)"},
                 set_vertical);
  properties.add({"kernel", "Kernel",
                  "A 2-D kernel's weights, row by row, such as 0 -1 0; -1 5 -1; 0 -1 0. Its sides "
                  "are odd, up to 31. Of this and the separable kernel, the one set last counts"},
                 set_kernel);
  properties.add({"normalize", "Normalize", "Divide by the kernel's sum, unless that is about 0"},
                 &ConvolveSettings::normalize);
  properties.add(
      {"bias", "Bias",
       "Add this share of full scale to the result, except to chroma (1 = 255 at 8 bits)"},
      &ConvolveSettings::bias, -1, 1);
  add_component_choice(properties);
  add_border(properties);
  FilterDefinition convolve = define_filter({"cuconvolve", "GstCuConvolve", "Convolution",
                                             "Applies a separable or 2-D kernel of your own"},
                                            properties);
  convolve.caveat = caveat;
  return convolve;
}

}  // namespace cufilters::gst
