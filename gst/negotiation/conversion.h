// SPDX-License-Identifier: LGPL-2.1-or-later
// The caps on either side of a conversion to GRAY8 or GRAY16_LE.
#pragma once

#include <gst/gst.h>

#include "gst/support/refs.h"

namespace cufilters::gst {

/// The best come first: in full range, and at a depth that loses nothing.
Ref<GstCaps> gray_caps_for(const GstCaps* input);

Ref<GstCaps> caps_that_give_gray(const GstCaps* output);

}  // namespace cufilters::gst
