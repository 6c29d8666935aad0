// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/stream/processor.h"

#include <string>

#include "cpu/runtime/cores.h"
#include "gst/cpu_processor.h"
#include "gst/gpu/gpu.h"
#include "gst/stream/gpu_processor.h"
#include "gst/support/errors.h"
#include "gst/support/log.h"

namespace cufilters::gst {

std::shared_ptr<Processor> open_processor(GstElement* element, const ProcessorSettings& settings,
                                          const Cancellation& cancellation) {
  const int threads = cpu::useful_thread_count(settings.threads);
  std::string why_cpu = "backend=cpu";
  if (settings.backend != BackendChoice::cpu) {
    try {
      auto processor =
          std::make_shared<GpuProcessor>(element, open_gpu(element, settings.device_id), threads);
      GST_INFO_OBJECT(element, "back end: cuda (%s)",
                      settings.backend == BackendChoice::cuda ? "backend=cuda"
                                                              : "backend=auto, and the GPU works");
      return processor;
    } catch (const std::runtime_error& error) {
      why_cpu = error.what();
    }
  }
  if (settings.backend == BackendChoice::cuda) {
    throw NoGpu("backend=cuda needs a usable GPU: " + why_cpu);
  }
  if (settings.backend == BackendChoice::automatic && settings.device_id >= 0) {
    GST_WARNING_OBJECT(element, "cuda-device-id=%d goes unused: %s", settings.device_id,
                       why_cpu.c_str());
  }
  GST_INFO_OBJECT(element, "back end: cpu (%s); threads: %d", why_cpu.c_str(), threads);
  return std::make_shared<CpuProcessor>(threads, cancellation);
}

}  // namespace cufilters::gst
