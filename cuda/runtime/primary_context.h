// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cuda.h>

namespace cufilters::cuda {

/// Keeps a GPU's primary context alive: the one that every user of CUDA's runtime in the process
/// shares. It leaves the thread's current context alone, which cudaSetDevice would replace.
class PrimaryContext {
 public:
  /// Call require_gpu first. Throws std::runtime_error with the reason.
  explicit PrimaryContext(int device_id);
  PrimaryContext(const PrimaryContext&) = delete;
  PrimaryContext& operator=(const PrimaryContext&) = delete;
  ~PrimaryContext();

  CUdevice device() const { return device_; }
  CUcontext handle() const { return handle_; }

 private:
  decltype(&cuDevicePrimaryCtxRelease) release_;
  CUdevice device_ = 0;
  CUcontext handle_ = nullptr;
};

}  // namespace cufilters::cuda
