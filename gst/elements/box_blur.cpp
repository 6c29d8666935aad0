// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/common_properties.h"
#include "gst/elements/elements.h"

namespace cufilters::gst {

FilterDefinition define_box_blur() {
  PropertyTable<BoxBlurSettings> properties;
  add_radii(properties, 1024);
  add_component_choice(properties);
  add_border(properties, mean_border_type());
  return define_filter(
      {"cuboxblur", "GstCuBoxBlur", "Box blur", "Blurs with the mean of a rectangle"}, properties);
}

}  // namespace cufilters::gst
