// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include "filters/common/filter.h"

namespace cufilters::gst {

/// The GstBaseTransform subclass that runs a filter, which must live for good.
GType element_type(const Filter& filter);

}  // namespace cufilters::gst
