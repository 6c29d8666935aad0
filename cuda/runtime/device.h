// SPDX-License-Identifier: LGPL-2.1-or-later
// The CUDA back end's public face. It needs no CUDA header.
#pragma once

#include <memory>

#include "core/plan/device.h"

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

/// Throws if the build holds no code for the context's GPU.
std::shared_ptr<Device> open_device(std::shared_ptr<Context> context);

/// The cudaStream_t of a stream that such a device made.
void* native_stream(Stream& stream);

}  // namespace cufilters::cuda
