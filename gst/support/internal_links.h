// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <vector>

#include "gst/support/refs.h"

namespace cufilters::gst {

/// The pads on the other side of the element or ghost pad that `pad` belongs to.
std::vector<Ref<GstPad>> internal_links_of(GstPad* pad);

}  // namespace cufilters::gst
