// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/backend.h"

#include <stdexcept>
#include <variant>

#include "cpu/cores.h"
#include "cpu/kernels.h"

namespace cufilters::cpu {
namespace {

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(int threads) : workspace_{.driver = Driver(threads)} {}

 private:
  std::uint8_t* reserve_scratch(std::size_t bytes) override {
    planes_.release_all();
    return planes_.take_uninitialized<std::uint8_t>(bytes);
  }

  void run_pass(int /*step*/, const Op& op, const Pass& pass, Inputs /*inputs*/) override {
    workspace_.shared.release_all();
    std::visit(
        [&](const auto& typed_op) {
          if constexpr (requires { cpu::apply(typed_op, pass, workspace_); }) {
            cpu::apply(typed_op, pass, workspace_);
          } else {
            throw std::logic_error("the CPU back end lacks this op");
          }
        },
        op);
  }

  Scratch planes_;
  Workspace workspace_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(int threads) {
  return std::make_unique<CpuBackend>(threads > 0 ? threads : usable_cores());
}

}  // namespace cufilters::cpu
