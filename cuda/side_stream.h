// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <type_traits>

#include "cuda/runtime.h"

namespace cufilters::cuda {

/// A branch of a stream, for work that may run beside it.
class SideStream {
 public:
  SideStream(const std::shared_ptr<Context>& context, cudaStream_t main);

  cudaStream_t native() const { return stream_.get(); }

  /// The branch starts from what the main stream has been given so far.
  void fork();
  /// The main stream goes on when the branch has ended.
  void join();

 private:
  template <typename Handle>
  using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

  void order(cudaStream_t earlier, cudaStream_t later);

  std::shared_ptr<Context> context_;
  cudaStream_t main_;
  Owned<cudaStream_t> stream_;
  Owned<cudaEvent_t> event_;
};

}  // namespace cufilters::cuda
