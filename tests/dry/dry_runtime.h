// SPDX-License-Identifier: LGPL-2.1-or-later
// Takes the place of the CUDA runtime under the back end, and runs no kernel. The back end reads
// nothing back from the device, so it asks for the same as on a GPU.
//
// It grants no more than CUDA promises on the oldest GPU: it reads a copy's source only when the
// host waits for it, and refuses a launch that compute capability 7.5 has no shared memory for.
#pragma once

#include <cstddef>
#include <memory>

#include "cuda/runtime/context.h"

namespace cufilters::test {

std::shared_ptr<cuda::Context> dry_context();

struct DryRuntime {
  bool is_out_of_memory = false;
  int launches = 0;
  int copies = 0;
  int spoilt_copies = 0;  // whose source changed before it was read
  std::size_t most_shared_bytes = 0;
  std::size_t static_shared_bytes = 0;  // that every kernel is said to have
};

DryRuntime& dry_runtime();

}  // namespace cufilters::test
