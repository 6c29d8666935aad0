// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/side_stream.h"

namespace cufilters::cuda {

SideStream::SideStream(const std::shared_ptr<Context>& context, cudaStream_t main)
    : context_(context), main_(main) {
  cudaStream_t stream = nullptr;
  call(*context, "create a stream",
       [&] { return cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking); });
  stream_.reset(stream, [context](cudaStream_t owned) {
    release(*context, "destroy a stream", [&] { return cudaStreamDestroy(owned); });
  });
  cudaEvent_t event = nullptr;
  call(*context, "create an event",
       [&] { return cudaEventCreateWithFlags(&event, cudaEventDisableTiming); });
  event_.reset(event, [context](cudaEvent_t owned) {
    release(*context, "destroy an event", [&] { return cudaEventDestroy(owned); });
  });
}

void SideStream::fork() {
  order(main_, native());
}

void SideStream::join() {
  try {
    order(native(), main_);
  } catch (...) {
    // The caller waits only for the main stream before it lets go of the frames.
    release(*context_, "finish its work", [&] { return cudaStreamSynchronize(native()); });
    throw;
  }
}

void SideStream::order(cudaStream_t earlier, cudaStream_t later) {
  call(*context_, "order its work", [&] {
    const cudaError_t recorded = cudaEventRecord(event_.get(), earlier);
    return recorded == cudaSuccess ? cudaStreamWaitEvent(later, event_.get()) : recorded;
  });
}

}  // namespace cufilters::cuda
