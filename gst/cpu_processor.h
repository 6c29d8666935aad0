// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <chrono>
#include <memory>

#include "cpu/runtime/backend.h"
#include "gst/frame_runner.h"
#include "gst/memory/system/frame_pool.h"
#include "gst/stream/processor.h"
#include "gst/video/host_frame.h"

namespace cufilters::gst {

class CpuProcessor final : public Processor {
 public:
  CpuProcessor(int threads, const Cancellation& cancellation)
      : runner_(cpu::make_backend(threads, &cancellation), cpu::make_backend(1)) {}

  Backend& backend() override { return runner_.filter(); }

  void process(const VideoBuffer& input, const VideoBuffer& output) override {
    const HostFrame from(input, GST_MAP_READ);
    const HostFrame to(output, GST_MAP_WRITE);
    const auto start = std::chrono::steady_clock::now();
    runner_.run(input, from.source(), output, to.target());
    stats_->add_filter_time(std::chrono::steady_clock::now() - start);
  }

  Ref<GstBufferPool> make_pool(const GstCaps* /*caps*/, GstPadDirection /*side*/) override {
    return make_frame_pool(nullptr, 1);
  }

  bool on_gpu() const override { return false; }
  const std::shared_ptr<Stats>& stats() const override { return stats_; }

 private:
  FrameRunner runner_;
  std::shared_ptr<Stats> stats_ = std::make_shared<Stats>("cpu");
};

}  // namespace cufilters::gst
