// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "gst/filter_definition.h"

namespace cufilters::gst {

FilterDefinition define_blur();
FilterDefinition define_box_blur();
FilterDefinition define_convolve();
FilterDefinition define_enhance();
FilterDefinition define_gray();
FilterDefinition define_laplacian();
FilterDefinition define_lines();
FilterDefinition define_median();
FilterDefinition define_sharpen();
FilterDefinition define_sobel();

}  // namespace cufilters::gst
