// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/base/gstbasetransform.h>

namespace cufilters::gst {

/// Routes GstBaseTransform's virtual methods to an Element's state.
void install_transform_methods(GstBaseTransformClass& methods);
/// For each new element.
void install_pad_functions(GstBaseTransform* self);

}  // namespace cufilters::gst
