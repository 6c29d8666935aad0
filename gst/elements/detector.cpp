// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/detector.h"

namespace cufilters::gst {

GType colormap_type() {
  static const GType type = register_enum(
      "GstCuFiltersColormap",
      {choice(Colormap::gray, "gray", "Black to white"),
       choice(Colormap::brewer, "brewer", "Blue through yellow to red: ColorBrewer's RdYlBu")});
  return type;
}

const char* colormap_caveat(Colormap colormap, const Format& format) {
  if (colormap == Colormap::gray || !format.is_gray()) return nullptr;
  return "colormap has no effect on a gray format: convert to RGB or YUV before this element";
}

}  // namespace cufilters::gst
