// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/stream/processor.h"

#include <chrono>
#include <string>

#include "cpu/runtime/backend.h"
#include "cpu/runtime/cores.h"
#include "gst/support/errors.h"
#include "gst/support/log.h"
#include "gst/video/host_frame.h"
#include "gst/video/spare_row.h"

namespace cufilters::gst {
namespace {

/// Maps each buffer, whatever its memory.
class CpuProcessor final : public Processor {
 public:
  CpuProcessor(GstElement* element, int threads, const Cancellation& cancellation)
      : memories_(element, nullptr), executor_(cpu::make_backend(threads, &cancellation)) {}

  void process(const Job& job, const VideoBuffer& input, const VideoBuffer& output) override {
    const HostFrame from(input, GST_MAP_READ);
    const HostFrame to(output, GST_MAP_WRITE);
    const auto start = std::chrono::steady_clock::now();
    executor_.run(job, from.source(), to.target());
    fill_spare_rows(output, to.target(), executor_.backend());
    stats_->add_filter_time(std::chrono::steady_clock::now() - start);
    stats_->set_readings(executor_.readings());
  }

  const Memories& memories() const override { return memories_; }
  bool on_gpu() const override { return false; }
  const std::shared_ptr<Stats>& stats() const override { return stats_; }

 private:
  Memories memories_;
  Executor executor_;
  std::shared_ptr<Stats> stats_ = std::make_shared<Stats>("cpu");
};

}  // namespace

std::shared_ptr<Processor> open_processor(GstElement* element, const ProcessorSettings& settings,
                                          const Cancellation& cancellation) {
  const int threads = cpu::useful_thread_count(settings.threads);
  std::string why_cpu = "backend=cpu";
  if (settings.backend != BackendChoice::cpu) {
    try {
      auto processor = make_gpu_processor(element, open_gpu(element, settings.device_id), threads);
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
  return std::make_shared<CpuProcessor>(element, threads, cancellation);
}

}  // namespace cufilters::gst
