// SPDX-License-Identifier: LGPL-2.1-or-later
// The caps on either side of a conversion, with the features of those that are given.
#pragma once

#include <gst/gst.h>

#include "filters/common/filter.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

/// The best come first. Gray is best in full range, and at a depth that loses nothing.
Ref<GstCaps> converted_caps(const GstCaps* input, Conversions conversions);
Ref<GstCaps> convertible_caps(const GstCaps* output, Conversions conversions);

}  // namespace cufilters::gst
