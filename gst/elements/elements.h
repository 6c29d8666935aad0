// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "gst/filter_definition.h"

namespace cufilters::gst {

FilterDefinition define_blur();
FilterDefinition define_box_blur();
FilterDefinition define_enhance();
FilterDefinition define_median();
FilterDefinition define_sobel();

}  // namespace cufilters::gst
