// SPDX-License-Identifier: LGPL-2.1-or-later
// The GPU as a pipeline shares it. The build picks the file that implements this: cuda_gpu.cpp,
// absent_gpu.cpp, or a simulation in the tests.
#pragma once

#include <gst/gst.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

#include "core/plan/device.h"
#include "gst/gpu/texture_interop.h"
#include "gst/support/refs.h"

namespace cufilters::gst {

/// GStreamer's CUDAMemory, mapped on the device while this lives.
class CudaMapping {
 public:
  /// `flags` include the one that asks for the device's address.
  CudaMapping(GstMemory* memory, GstMapFlags flags, void* native_stream, bool uploaded)
      : native_stream_(native_stream), uploaded_(uploaded) {
    if (gst_memory_map(memory, &map_, flags) == FALSE) {
      throw std::runtime_error("A frame in CUDAMemory could not be mapped: its upload failed");
    }
  }
  CudaMapping(CudaMapping&& other) noexcept { *this = std::move(other); }
  CudaMapping& operator=(CudaMapping&& other) noexcept {
    std::swap(map_, other.map_);
    native_stream_ = other.native_stream_;
    uploaded_ = other.uploaded_;
    return *this;
  }
  ~CudaMapping() {
    if (map_.memory != nullptr) gst_memory_unmap(map_.memory, &map_);
  }

  std::uint8_t* data() const { return map_.data; }
  /// Where others may have queued work on the memory, for Stream::follow_foreign.
  void* native_stream() const { return native_stream_; }
  /// Whether the memory had to be copied from the host first.
  bool uploaded() const { return uploaded_; }

 private:
  GstMapInfo map_{};
  void* native_stream_ = nullptr;
  bool uploaded_ = false;
};

class Gpu {
 public:
  virtual ~Gpu() = default;

  virtual std::shared_ptr<Device> device() const = 0;
  virtual bool answer_context_query(GstQuery* query) const = 0;
  virtual Ref<GstBufferPool> make_cuda_pool() const = 0;
  /// Nothing unless the memory is CUDAMemory of this GPU's context.
  virtual std::optional<CudaMapping> map_cuda(GstMemory* memory, GstMapFlags access) const = 0;
  /// It queues its copies on the stream, which is device()'s, and must not outlive that.
  virtual std::unique_ptr<TextureInterop> make_texture_interop(Stream& stream) const = 0;
};

/// Joins the pipeline's CUDA context, or takes the process's and announces it. `device_id` -1 takes
/// any GPU. Throws std::runtime_error with the reason if none works.
std::unique_ptr<Gpu> open_gpu(GstElement* element, int device_id);

/// If the query is for a CUDA context, answers it with the one that open_gpu would take.
bool offer_gpu(GstElement* element, int device_id, GstQuery* query);

bool built_with_cuda_memory();

}  // namespace cufilters::gst
