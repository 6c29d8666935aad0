// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "cuda/runtime/handles.h"

namespace cufilters::cuda {

/// A branch of a stream, for work that may run beside it.
class SideStream {
 public:
  SideStream(std::shared_ptr<Context> context, cudaStream_t main);

  cudaStream_t native() const { return stream_.get(); }

  /// The branch starts from what the main stream has been given so far.
  void fork();
  /// The main stream goes on when the branch has ended.
  void join();
  /// The host waits for the branch.
  void drain() noexcept;

 private:
  void order(cudaStream_t earlier, cudaStream_t later);

  std::shared_ptr<Context> context_;
  cudaStream_t main_;
  StreamHandle stream_ = create_stream(context_);
  EventHandle event_ = create_event(context_, Timing::off);
};

}  // namespace cufilters::cuda
