// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/backend.h"

#include <stdexcept>

namespace cufilters::cpu {
namespace {

class CpuBackend final : public Backend {
  void run_pass(int /*plane*/, const Op& /*op*/, const Pass& /*pass*/) override {
    throw std::runtime_error("The CPU back end has no ops yet");
  }
};

}  // namespace

std::unique_ptr<Backend> make_backend(int /*threads*/) {
  return std::make_unique<CpuBackend>();
}

}  // namespace cufilters::cpu
