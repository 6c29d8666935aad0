// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include "gst/filter_definition.h"

namespace cufilters::gst {

/// The parent of all the elements.
GType base_element_type();

/// The GstBaseTransform subclass that runs a filter. The definition must live for good.
GType element_type(const FilterDefinition& filter);

}  // namespace cufilters::gst
