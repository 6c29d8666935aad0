// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

namespace cufilters::bench {

constexpr bool kCudaMemoryHasStreams = GST_CHECK_VERSION(1, 24, 0);

/// Makes a sink ask for CUDAMemory on a stream of its own, as NVIDIA's encoders and converters do.
void ask_for_cuda_stream(GstPad* sink_pad);

}  // namespace cufilters::bench
