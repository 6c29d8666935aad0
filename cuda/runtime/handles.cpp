// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/handles.h"

#include <cstring>

namespace cufilters::cuda {

StreamHandle create_stream(const std::shared_ptr<Context>& context) {
  cudaStream_t stream = nullptr;
  // A blocking stream would stall whenever a neighbour uses the default stream.
  call(*context, "create a stream",
       [&] { return cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking); });
  return {stream, [context](cudaStream_t owned) {
            release(*context, "destroy a stream", [&] { return cudaStreamDestroy(owned); });
          }};
}

EventHandle create_event(const std::shared_ptr<Context>& context, bool timed) {
  cudaEvent_t event = nullptr;
  const unsigned flags = timed ? cudaEventDefault : cudaEventDisableTiming;
  call(*context, "create an event", [&] { return cudaEventCreateWithFlags(&event, flags); });
  return {event, [context](cudaEvent_t owned) {
            release(*context, "destroy an event", [&] { return cudaEventDestroy(owned); });
          }};
}

Allocation allocate_pinned(const std::shared_ptr<Context>& context, std::size_t bytes) {
  void* memory = nullptr;
  call(*context, "allocate pinned memory", [&] { return cudaMallocHost(&memory, bytes); });
  std::memset(memory, 0, bytes);
  return {static_cast<std::uint8_t*>(memory), [context](std::uint8_t* data) {
            release(*context, "free pinned memory", [&] { return cudaFreeHost(data); });
          }};
}

bool is_reached(Context& context, const EventHandle& event) {
  bool reached = false;
  call(context, "finish its work", [&] {
    const cudaError_t result = cudaEventQuery(event.get());
    reached = result == cudaSuccess;
    return result == cudaErrorNotReady ? cudaSuccess : result;
  });
  return reached;
}

// This spins. A blocking event costs each element 4 µs a frame on an H100, and sleeping saves no
// processor time, since a live frame's goes to CUDA's calls.
void wait_for(Context& context, const EventHandle& event) {
  call(context, "finish its work", [&] { return cudaEventSynchronize(event.get()); });
}

}  // namespace cufilters::cuda
