// SPDX-License-Identifier: LGPL-2.1-or-later
// Copies between OpenGL textures and device memory that never leave the GPU. All of this, the
// textures' destructors included, runs on a thread where their GL context is current.
#pragma once

#include <memory>
#include <span>

#include "core/frame/frame.h"

namespace cufilters::gst {

/// A 2D texture that a device can reach while this lives. It may outlive its TextureInterop.
class SharedTexture {
 public:
  virtual ~SharedTexture() = default;

  /// Whether each texel is one of the plane's pixels, and there are enough of them.
  virtual bool holds(const PlaneFormat& plane) const = 0;
};

/// One plane of a frame, as a texture and in device memory.
struct TexturePlane {
  SharedTexture* texture = nullptr;
  PlaneFormat format;
  TargetPlane rows;
};

/// Queues its copies on one stream: after the GL commands so far, and before all later ones.
class TextureInterop {
 public:
  virtual ~TextureInterop() = default;

  /// As Device::context. Interops with the same one can use each other's textures.
  virtual const void* context() const = 0;

  /// Costly. Throws std::runtime_error with the reason if the device cannot reach the texture.
  virtual std::unique_ptr<SharedTexture> share(unsigned texture_name) = 0;

  virtual void read(std::span<const TexturePlane> planes) = 0;
  virtual void write(std::span<const TexturePlane> planes) = 0;
};

}  // namespace cufilters::gst
