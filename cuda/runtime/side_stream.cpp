// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cuda/runtime/side_stream.h"

#include <utility>

#include "cuda/runtime/context.h"

namespace cufilters::cuda {

SideStream::SideStream(std::shared_ptr<Context> context, cudaStream_t main)
    : context_(std::move(context)), main_(main) {}

void SideStream::fork() {
  order(main_, native());
}

void SideStream::join() {
  order(native(), main_);
}

void SideStream::drain() noexcept {
  release(*context_, "finish its work", [&] { return cudaStreamSynchronize(native()); });
}

void SideStream::order(cudaStream_t earlier, cudaStream_t later) {
  call(*context_, "order its work", [&] {
    const cudaError_t recorded = cudaEventRecord(event_.get(), earlier);
    return recorded == cudaSuccess ? cudaStreamWaitEvent(later, event_.get()) : recorded;
  });
}

}  // namespace cufilters::cuda
