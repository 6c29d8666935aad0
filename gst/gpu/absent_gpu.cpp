// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdexcept>

#include "gst/gpu/gpu.h"

namespace cufilters::gst {

std::unique_ptr<Gpu> open_gpu(GstElement* /*element*/, int /*device_id*/) {
  throw std::runtime_error("the plugin was built without CUDA");
}

bool offer_gpu(GstElement* /*element*/, int /*device_id*/, GstQuery* /*query*/) {
  return false;
}

bool built_with_cuda_memory() {
  return false;
}

}  // namespace cufilters::gst
