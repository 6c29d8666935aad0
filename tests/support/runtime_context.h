// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <iostream>
#include <memory>

#include "cuda/runtime/context.h"

namespace cufilters::test {

/// A context that nothing has to make current.
class PlainContext : public cuda::Context {
 public:
  const void* handle() const override { return this; }
  bool push() noexcept override { return true; }
  void pop() noexcept override {}
  void warn(const char* message) noexcept override { std::cerr << message << '\n'; }
};

/// The context that CUDA's runtime makes on the first GPU, for programs that have no pipeline to
/// share one with. Throws the reason if there is no usable GPU.
std::shared_ptr<cuda::Context> runtime_context();

}  // namespace cufilters::test
