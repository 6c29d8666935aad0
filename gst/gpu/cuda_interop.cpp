// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/gpu/cuda_interop.h"

#include <cuda_gl_interop.h>

#include <algorithm>
#include <array>
#include <climits>
#include <stdexcept>
#include <utility>

#include "cuda/runtime/device.h"

namespace cufilters::gst {
namespace {

/// A texture's registration with a CUDA context.
class Registration {
 public:
  Registration(std::shared_ptr<cuda::Context> context, unsigned texture_name)
      : context_(std::move(context)) {
    cuda::call(*context_, "register a texture", [&] {
      return cudaGraphicsGLRegisterImage(&resource_, texture_name, GL_TEXTURE_2D,
                                         cudaGraphicsRegisterFlagsNone);
    });
  }
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;
  ~Registration() {
    cuda::release(*context_, "unregister a texture",
                  [&] { return cudaGraphicsUnregisterResource(resource_); });
  }

  cudaGraphicsResource_t get() const { return resource_; }

 private:
  std::shared_ptr<cuda::Context> context_;
  cudaGraphicsResource_t resource_ = nullptr;
};

/// Lends textures to a stream for a scope. Each hand-over between GL and CUDA is costly, so a
/// frame's planes go together.
class MappedTextures {
 public:
  MappedTextures(cuda::Context& context, cudaStream_t stream,
                 std::span<cudaGraphicsResource_t> resources, cudaGraphicsMapFlags access)
      : context_(context), stream_(stream), resources_(resources) {
    for (cudaGraphicsResource_t resource : resources_) {
      cuda::call(context_, "choose how to map a texture",
                 [&] { return cudaGraphicsResourceSetMapFlags(resource, access); });
    }
    cuda::call(context_, "map a texture", [&] {
      return cudaGraphicsMapResources(resources_.size(), resources_.data(), stream_);
    });
  }
  MappedTextures(const MappedTextures&) = delete;
  MappedTextures& operator=(const MappedTextures&) = delete;
  ~MappedTextures() {
    if (!resources_.empty()) cuda::release(context_, kUnmap, [&] { return unmap(); });
  }

  cudaArray_t array(std::size_t index) const {
    cudaArray_t array = nullptr;
    cuda::call(context_, "find a texture's texels", [&] {
      return cudaGraphicsSubResourceGetMappedArray(&array, resources_[index], 0, 0);
    });
    return array;
  }

  /// Ends the loan early, and unlike the destructor throws if that fails.
  void give_back() {
    cuda::call(context_, kUnmap, [&] { return unmap(); });
  }

 private:
  static constexpr const char* kUnmap = "unmap a texture";

  cudaError_t unmap() {
    const std::span mapped = std::exchange(resources_, {});
    return cudaGraphicsUnmapResources(mapped.size(), mapped.data(), stream_);
  }

  cuda::Context& context_;
  cudaStream_t stream_;
  std::span<cudaGraphicsResource_t> resources_;
};

class CudaTexture final : public SharedTexture {
 public:
  CudaTexture(const std::shared_ptr<cuda::Context>& context, cudaStream_t stream, unsigned name)
      : registration_(context, name) {
    std::array resources{registration_.get()};
    MappedTextures mapped(*context, stream, resources, cudaGraphicsMapFlagsReadOnly);
    cudaArray_t array = mapped.array(0);
    cuda::call(*context, "measure a texture",
               [&] { return cudaArrayGetInfo(&texel_, &size_, nullptr, array); });
    mapped.give_back();
  }

  static cudaGraphicsResource_t resource_of(const TexturePlane& plane) {
    return static_cast<const CudaTexture*>(plane.texture)->registration_.get();
  }

  bool holds(const PlaneFormat& plane) const override {
    return texel_.x + texel_.y + texel_.z + texel_.w == plane.pixel_bytes() * CHAR_BIT &&
           std::cmp_greater_equal(size_.width, plane.width) &&
           std::cmp_greater_equal(size_.height, plane.height);
  }

 private:
  Registration registration_;
  cudaChannelFormatDesc texel_{};
  cudaExtent size_{};
};

class CudaInterop final : public TextureInterop {
 public:
  CudaInterop(std::shared_ptr<cuda::Context> context, Stream& stream)
      : context_(std::move(context)),
        stream_(static_cast<cudaStream_t>(cuda::native_stream(stream))) {}

  const void* context() const override { return context_->handle(); }

  std::unique_ptr<SharedTexture> share(unsigned texture_name) override {
    require_same_gpu();
    return std::make_unique<CudaTexture>(context_, stream_, texture_name);
  }

  void read(std::span<const TexturePlane> planes) override {
    copy(planes, cudaGraphicsMapFlagsReadOnly, [&](const TexturePlane& plane, cudaArray_t array) {
      return cudaMemcpy2DFromArrayAsync(plane.rows.data, plane.rows.stride, array, 0, 0,
                                        plane.format.row_bytes(), plane.format.height,
                                        cudaMemcpyDeviceToDevice, stream_);
    });
  }

  void write(std::span<const TexturePlane> planes) override {
    copy(planes, cudaGraphicsMapFlagsWriteDiscard,
         [&](const TexturePlane& plane, cudaArray_t array) {
           return cudaMemcpy2DToArrayAsync(array, 0, 0, plane.rows.data, plane.rows.stride,
                                           plane.format.row_bytes(), plane.format.height,
                                           cudaMemcpyDeviceToDevice, stream_);
         });
  }

 private:
  // A texture on another GPU would cross the bus without showing in the stats.
  void require_same_gpu() {
    int own = 0;
    cuda::call(*context_, "name its GPU", [&] { return cudaGetDevice(&own); });
    int drawing = 0;
    unsigned count = 0;
    cuda::call(*context_, "find the GL context's GPU",
               [&] { return cudaGLGetDevices(&count, &drawing, 1, cudaGLDeviceListAll); });
    if (count == 0 || drawing != own) throw std::runtime_error("the GL context is on another GPU");
  }

  template <typename Copy>
  void copy(std::span<const TexturePlane> planes, cudaGraphicsMapFlags access, Copy copy_plane) {
    std::array<cudaGraphicsResource_t, kMaxPlanes> resources{};
    std::ranges::transform(planes, resources.begin(), CudaTexture::resource_of);
    MappedTextures mapped(*context_, stream_, std::span(resources).first(planes.size()), access);
    for (std::size_t index = 0; index < planes.size(); ++index) {
      cudaArray_t array = mapped.array(index);
      cuda::call(*context_, "copy a texture", [&] { return copy_plane(planes[index], array); });
    }
    mapped.give_back();
  }

  std::shared_ptr<cuda::Context> context_;
  cudaStream_t stream_;
};

}  // namespace

std::unique_ptr<TextureInterop> make_cuda_interop(std::shared_ptr<cuda::Context> context,
                                                  Stream& stream) {
  return std::make_unique<CudaInterop>(std::move(context), stream);
}

}  // namespace cufilters::gst
