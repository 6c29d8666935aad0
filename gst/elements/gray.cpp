// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/elements.h"
#include "gst/negotiation/conversion.h"

namespace cufilters::gst {

FilterDefinition define_gray() {
  static const GType matrix_type = register_enum(
      "GstCuFiltersLumaMatrix",
      {choice(LumaMatrix::bt601, "bt601", "BT.601: 0.299 R + 0.587 G + 0.114 B"),
       choice(LumaMatrix::bt709, "bt709", "BT.709: 0.2126 R + 0.7152 G + 0.0722 B"),
       choice(LumaMatrix::bt2020, "bt2020", "BT.2020: 0.2627 R + 0.678 G + 0.0593 B")});
  static constexpr FormatChange kToGray{gray_caps_for, caps_that_give_gray};

  PropertyTable<GraySettings> properties;
  properties.add({"matrix", "Matrix", "The weights of R, G and B; no effect on YUV or gray"},
                 &GraySettings::matrix, matrix_type);
  FilterDefinition gray =
      define_filter({"cugray", "GstCuGray", "Grayscale",
                     "Removes colour, and gives GRAY8 or GRAY16_LE where downstream asks for it"},
                    properties);
  gray.format_change = &kToGray;
  return gray;
}

}  // namespace cufilters::gst
