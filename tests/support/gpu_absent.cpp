// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdexcept>

#include "tests/support/gpu.h"

namespace cufilters::test {

std::shared_ptr<Device> open_gpu() {
  throw std::runtime_error("this build has no CUDA back end");
}

}  // namespace cufilters::test
