// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/nvmm/sdk.h"

namespace cufilters::gst::deepstream {

bool is_built_in() {
  return false;
}

bool has_libraries() {
  return false;
}

std::optional<BatchInfo> batch_in(Descriptor /*descriptor*/) {
  return std::nullopt;
}

Surface surface_in(Descriptor /*descriptor*/, unsigned /*index*/) {
  return {};
}

void fill_like(Descriptor /*output*/, Descriptor /*input*/, bool /*with_colorimetry*/) {}

Ref<GstBufferPool> make_pool(GstCaps* /*caps*/, const BatchInfo& /*like*/) {
  return nullptr;
}

void visit_metas(GstBuffer* /*buffer*/,
                 const std::function<void(const FrameMeta&)>& /*visit_frame*/,
                 const std::function<void(const ObjectMeta&)>& /*visit_object*/) {}

bool ends_source(GstEvent* /*event*/) {
  return false;
}

}  // namespace cufilters::gst::deepstream
