// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/backend.h"

#include <cstddef>
#include <cstdint>
#include <variant>

#include "cpu/runtime/cores.h"
#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {
namespace {

class CpuBackend final : public Backend {
 public:
  CpuBackend(int threads, const Cancellation& cancellation)
      : workspace_{.driver = Driver(threads, cancellation)} {}

 private:
  std::uint8_t* reserve_scratch(std::size_t bytes) override {
    planes_.release_all();
    return planes_.take_stale<std::uint8_t>(bytes);
  }

  void run_pass(int /*step*/, const Op& op, const Pass& pass, Inputs inputs) override {
    std::visit([&](const auto& typed_op) { run_op(typed_op, pass, inputs); }, op);
  }

  template <typename TypedOp>
  void run_op(const TypedOp& op, const Pass& pass, Inputs inputs) {
    if constexpr (requires { cpu::apply(op, pass, inputs, workspace_); }) {
      cpu::apply(op, pass, inputs, workspace_);
    } else {
      cpu::apply(op, pass, workspace_);
    }
  }

  Scratch planes_;
  Workspace workspace_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(int threads, const Cancellation* cancellation) {
  static const Cancellation never;
  return std::make_unique<CpuBackend>(threads > 0 ? threads : usable_cores(),
                                      cancellation != nullptr ? *cancellation : never);
}

}  // namespace cufilters::cpu
