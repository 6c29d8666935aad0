// SPDX-License-Identifier: LGPL-2.1-or-later
// A CUDA context, and checked calls of the runtime in it.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>

#include "core/plan/memory.h"

namespace cufilters::cuda {

/// A CUDA context that someone else made. It stays alive as long as this object.
class Context {
 public:
  virtual ~Context() = default;

  virtual const void* handle() const = 0;
  virtual bool push() noexcept = 0;
  virtual void pop() noexcept = 0;
  /// Logs a failure that no caller can be told of.
  virtual void warn(const char* message) noexcept = 0;
};

/// Throws "CUDA could not <action>: <cause>" unless the result is a success.
void check(cudaError_t result, const char* action);

/// For clean-up, which cannot throw: the failure goes to the context's log.
void check_release(Context& context, cudaError_t result, const char* action) noexcept;

/// Keeps a context current for a scope. The runtime API acts on whichever one is.
class Current {
 public:
  explicit Current(Context& context) noexcept : context_(context), pushed_(context.push()) {}
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
  ~Current() {
    if (pushed_) context_.pop();
  }

  bool pushed() const { return pushed_; }
  /// Throws unless the context is current.
  void require() const;

 private:
  Context& context_;
  bool pushed_;
};

/// Makes one checked runtime call in a context.
template <typename Call>
void call(Context& context, const char* action, Call runtime_call) {
  const Current current(context);
  current.require();
  check(runtime_call(), action);
}

template <typename Call>
void release(Context& context, const char* action, Call runtime_call) noexcept {
  const Current current(context);
  check_release(context, current.pushed() ? runtime_call() : cudaErrorDeviceUninitialized, action);
}

/// Zeroed device memory.
Allocation allocate_device(const std::shared_ptr<Context>& context, std::size_t bytes);

}  // namespace cufilters::cuda
