// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/stream/settings.h"

#include <array>
#include <limits>

namespace cufilters::gst {

Properties ProcessorSettings::properties() {
  static constexpr std::array kBackends{
      Choice{BackendChoice::automatic, "auto", "CUDA where it works, else the CPU"},
      Choice{BackendChoice::cuda, "cuda", "CUDA, or an error that says why not"},
      Choice{BackendChoice::cpu, "cpu", "The CPU"}};
  constexpr int kAny = std::numeric_limits<int>::max();
  Properties all{
      Property({"backend", "Back end", "Where the filter runs; the result is the same"}, backend,
               "GstCuFiltersBackend", kBackends),
      Property({"cuda-device-id", "CUDA device",
                "The GPU's number (-1 = the pipeline's GPU, else the first)"},
               device_id, -1, kAny),
      Property({"n-threads", "Threads",
                "The most CPU threads that work on a frame, up to the cores that the process "
                "may use (0 = all of those)"},
               threads, 0, kAny)};
  for (Property& property : all) property.effect = Effect::next_start;
  return all;
}

Properties Settings::properties() {
  return processor.properties() + filter->properties(own) +
         (filter->takes_regions ? region_properties(regions, filter->region_defaults)
                                : Properties{});
}

}  // namespace cufilters::gst
