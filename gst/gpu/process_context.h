// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/cuda/gstcudacontext.h>

#include "gst/gpu/gpu.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

/// A GPU's primary context, as one GstCudaContext for as long as anything in the process holds it.
/// GStreamer's elements compare these objects, and copy through the host where they differ.
Ref<GstCudaContext> process_context(int device_id);

GpuIdentity identity_of(GstCudaContext* context);

}  // namespace cufilters::gst
