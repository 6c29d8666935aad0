// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gl/gl.h>

#include "gst/gpu/texture_interop.h"

namespace cufilters::gst {

/// The texture as the interop's device sees it, or null if it cannot. The answer is found once,
/// and kept until the memory is freed. For the thread of the memory's GL context.
SharedTexture* shared_texture(TextureInterop& interop, GstGLMemory* memory);

}  // namespace cufilters::gst
