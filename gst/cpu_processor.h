// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <chrono>
#include <memory>

#include "cpu/backend.h"
#include "gst/host_frame.h"
#include "gst/memory/frame_pool.h"
#include "gst/processor.h"
#include "gst/spare_row.h"

namespace cufilters::gst {

class CpuProcessor final : public Processor {
 public:
  explicit CpuProcessor(int threads) : backend_(cpu::make_backend(threads)) {}

  Backend& backend() override { return *backend_; }

  void process(const VideoBuffer& input, const VideoBuffer& output) override {
    const HostFrame from(input, GST_MAP_READ);
    const HostFrame to(output, GST_MAP_WRITE);
    const auto start = std::chrono::steady_clock::now();
    backend_->run(from.source(), to.target(), input.scan());
    fill_spare_row(output, to.target(), *row_copier_);
    stats_->add_filter_time(std::chrono::steady_clock::now() - start);
  }

  Ref<GstBufferPool> make_pool(const GstCaps* /*caps*/, GstPadDirection /*side*/) override {
    return make_frame_pool(nullptr, 1);
  }

  bool on_gpu() const override { return false; }
  const std::shared_ptr<Stats>& stats() const override { return stats_; }

 private:
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Backend> row_copier_ = cpu::make_backend(1);
  std::shared_ptr<Stats> stats_ = std::make_shared<Stats>("cpu");
};

}  // namespace cufilters::gst
