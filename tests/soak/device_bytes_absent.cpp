// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdexcept>

#include "tests/soak/footprint.h"

namespace cufilters::test {

std::int64_t device_bytes_in_use(const SharedGpu& /*gpu*/) {
  throw std::runtime_error("this build has no CUDA back end");
}

}  // namespace cufilters::test
