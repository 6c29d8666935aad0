// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/backend.h"

#include <variant>

#include "cpu/cores.h"
#include "cpu/kernels.h"

namespace cufilters::cpu {
namespace {

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(int threads) : workspace_{.driver = Driver(threads)} {}

 private:
  void run_pass(int /*plane*/, const Op& op, const Pass& pass) override {
    workspace_.shared.release_all();
    std::visit([&](const auto& typed_op) { cpu::apply(typed_op, pass, workspace_); }, op);
  }

  Workspace workspace_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(int threads) {
  return std::make_unique<CpuBackend>(threads > 0 ? threads : usable_cores());
}

}  // namespace cufilters::cpu
