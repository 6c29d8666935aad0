// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

namespace cufilters::gst {

/// The pad's template refuses frames that are too large, but upstream then only says
/// "not-negotiated". This makes the pad's element post the cause when it refuses them while
/// running.
void explain_size_limit(GstPad* sink_pad);

}  // namespace cufilters::gst
