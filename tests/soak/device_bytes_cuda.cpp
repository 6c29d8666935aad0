// SPDX-License-Identifier: LGPL-2.1-or-later
#include <vector>

#include "tests/element/support/cuda.h"
#include "tests/soak/footprint.h"

namespace cufilters::test {

// The driver keeps the memory of as many streams as ever lived at once, which is a matter of
// chance. While more than those live, the figure is exact, and shows any stream that has leaked.
std::int64_t device_bytes_in_use(const SharedGpu& gpu) {
  const Pushed pushed(cuda_context_in(gpu.context));
  std::vector<std::shared_ptr<void>> streams;
  while (std::ssize(streams) < gpu.most_streams) {
    cudaStream_t stream = nullptr;
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    streams.emplace_back(stream, cudaStreamDestroy);
  }
  std::size_t free = 0;
  std::size_t total = 0;
  require(cudaMemGetInfo(&free, &total));
  return static_cast<std::int64_t>(total - free);
}

}  // namespace cufilters::test
