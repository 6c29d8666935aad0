// SPDX-License-Identifier: LGPL-2.1-or-later
#include <gst/gst.h>

#include <stdexcept>

#include "bench/pipelines/tables.h"
#include "bench/sections.h"
#include "cuda/runtime/device.h"
#include "cuda/runtime/requirements.h"

namespace cufilters::bench {

bool print_pipelines(const Options& options) {
  cuda::require_gpu(0);
  gst_init(nullptr, nullptr);
  if (gst_registry_check_feature_version(gst_registry_get(), "cumedian", 0, 0, 0) == FALSE) {
    throw std::runtime_error("GStreamer does not find the plugin; set GST_PLUGIN_PATH");
  }
  bool all_right = true;
  for (const auto print : {print_launch_lines, print_throughput, print_latency, print_memory_use,
                           print_stream_count}) {
    all_right &= print(options);
  }
  return all_right;
}

}  // namespace cufilters::bench
