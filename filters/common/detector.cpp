// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/detector.h"

#include <utility>

namespace cufilters {

Properties DrawingSettings::properties() {
  return {
      Property(
          {"scale", "Scale", "How many code values are drawn for each code value of the response"},
          scale, 0, 64),
      Property({"threshold", "Threshold",
                "Draw white where the scaled response reaches this share of the range from black "
                "to white, and black elsewhere (0 = draw grays)"},
               threshold, 0, 1),
      colormap_property(colormap)};
}

const char* DrawingSettings::caveat(const Format& format) const {
  if (colormap == Colormap::gray || !format.is_gray()) return nullptr;
  return "colormap has no effect on a gray format: convert to RGB or YUV before this element";
}

Drawing DrawingSettings::on(const Format& format, double unit) const {
  const int range = format.white - format.black;
  return {static_cast<float>(scale / unit), threshold > 0, static_cast<float>(threshold * range),
          format.black, range};
}

Plan DrawingSettings::plan(const Format& format, Border border, Op op) const {
  Planner planner(format, border);
  const ResourceId luma = luma_plane(planner, format);
  planner.add(std::move(op), {luma}, show_levels(planner, colormap));
  return std::move(planner).finish();
}

Plan DrawingSettings::plan(const Format& format, Border border,
                           const std::function<Op(const LumaWeights&)>& make_op) const {
  if (colormap != Colormap::gray || !is_packed_rgb8(format))
    return plan(format, border, make_op({}));
  const PlaneFormat& plane = format.planes[0];
  Planner planner(format, border);
  planner.filter_plane(0, make_op(channel_weights(plane, kDetectorMatrix)),
                       plane.channels_where(is_rgb));
  return std::move(planner).finish();
}

}  // namespace cufilters
