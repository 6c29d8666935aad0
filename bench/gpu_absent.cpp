// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdexcept>

#include "bench/sections.h"

namespace cufilters::bench {

std::unique_ptr<Bench> make_gpu_bench(const Options& /*options*/) {
  throw std::runtime_error("this build has no CUDA back end");
}

bool print_pipelines(const Options& /*options*/) {
  throw std::runtime_error("this build has no CUDA back end");
}

}  // namespace cufilters::bench
