// SPDX-License-Identifier: LGPL-2.1-or-later
// Owners of CUDA's streams, events and pinned memory. Each keeps its context alive.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <type_traits>

#include "cuda/runtime/context.h"

namespace cufilters::cuda {

using StreamHandle = std::shared_ptr<std::remove_pointer_t<cudaStream_t>>;
using EventHandle = std::shared_ptr<std::remove_pointer_t<cudaEvent_t>>;

StreamHandle create_stream(const std::shared_ptr<Context>& context);
EventHandle create_event(const std::shared_ptr<Context>& context, bool timed = false);

/// Zeros in the host's memory, which kernels can reach too.
Allocation allocate_pinned(const std::shared_ptr<Context>& context, std::size_t bytes);

bool is_reached(Context& context, const EventHandle& event);
void wait_for(Context& context, const EventHandle& event);

}  // namespace cufilters::cuda
