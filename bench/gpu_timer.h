// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "bench/bench.h"
#include "bench/inputs.h"
#include "core/plan/device.h"
#include "cuda/runtime/handles.h"
#include "tests/support/packing.h"
#include "tests/support/runtime_context.h"

namespace cufilters::bench {

/// Queues the work for one frame. The target has room for twice the source's bytes.
using GpuWork = std::function<void(const std::uint8_t* source, std::uint8_t* target)>;

/// Runs work on copies of the frames in turn, more of them than the GPU's cache can hold.
class GpuTimer {
 public:
  static constexpr int kTimings = 5;

  GpuTimer(Device& device, std::span<const Input> frames);

  /// Where the work must go. Peers need the native handle, which a Stream keeps to itself.
  cudaStream_t stream() const { return stream_.get(); }

  /// The target's first `bytes`.
  test::Bytes result_of(const GpuWork& work, std::size_t bytes);
  /// For one frame: the median of kTimings batches, or one time if that is over 20 ms.
  Microseconds time(const GpuWork& work);

 private:
  Microseconds time_batch(const GpuWork& work, int frames);

  cuda::StreamHandle stream_ = cuda::create_stream(test::runtime_context());
  cuda::EventHandle start_ = cuda::create_event(test::runtime_context(), /*timed=*/true);
  cuda::EventHandle stop_ = cuda::create_event(test::runtime_context(), /*timed=*/true);
  std::vector<Allocation> sources_;
  std::vector<Allocation> targets_;
  std::size_t next_buffer_ = 0;
};

}  // namespace cufilters::bench
