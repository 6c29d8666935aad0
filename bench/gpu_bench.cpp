// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <utility>

#include "bench/bench.h"
#include "bench/checks.h"
#include "bench/copy_kernel.h"
#include "bench/faces.h"
#include "bench/gpu_timer.h"
#include "bench/inputs.h"
#include "bench/markdown.h"
#include "bench/peers/npp_peer.h"
#include "bench/peers/script_peer.h"
#include "cuda/runtime/backend.h"
#include "cuda/runtime/context.h"
#include "tests/support/gpu.h"
#include "tests/support/runtime_context.h"

namespace cufilters::bench {
namespace {

Microseconds time_copy(GpuTimer& timer, std::size_t bytes) {
  Microseconds best = Microseconds::max();
  for (const CopyKernel copy : copy_kernels()) {
    best = std::min(best, timer.time([&](const std::uint8_t* source, std::uint8_t* target) {
      copy(source, target, bytes, timer.stream());
    }));
  }
  return best;
}

class GpuBench final : public Bench {
 public:
  explicit GpuBench(Options options)
      : options_(std::move(options)), inputs_(options_.size.value_or(k4K)) {}

  std::string title() const override {
    cudaDeviceProp properties{};
    cuda::check(cudaGetDeviceProperties(&properties, 0), "describe the GPU");
    return std::string(properties.name) + ", " + size_text(inputs_.size()) +
           ", more buffers in rotation than the cache holds, median of " +
           std::to_string(GpuTimer::kTimings);
  }

  Measurement measure(const Row& row) override {
    const Input& input = inputs_.frames_for(row).front();
    const test::FrameLayout& layout = input.frame.layout;
    const test::FrameLayout output = output_layout(row, input);
    GpuTimer& timer = timer_for(row);
    test::Filtering filtering(cuda::make_backend(test::runtime_context(), timer.stream()));
    MovingBoxes boxes(row, input.info);
    filtering.plan = test::plan_for(row.settings, input.info, boxes.use());
    const GpuWork filter = [&](const std::uint8_t* source, std::uint8_t* target) {
      filtering.regions = boxes.next();
      filtering.run(layout.source_at(source), output.target_at(target));
    };

    if (options_.check) {
      if (row.quick_by_definition)
        check_against_definition(row, *test::make_device_runner(device_));
      check_against_cpu(row, input, timer.result_of(filter, output.size));
    }
    // The copy goes first, and brings the clocks up.
    const Microseconds copy = time_copy(timer, layout.size);
    return {timer.time(filter), copy, layout.size};
  }

  std::vector<Peer> peers() override {
    if (!options_.peers) return {};
    return {{"NPP", [this](const Row& row) { return time_with_npp(row); }},
            script_peer("CV-CUDA", "cvcuda_peer.py", inputs_, options_, GpuTimer::kTimings)};
  }

 private:
  std::optional<PeerTime> time_with_npp(const Row& row) {
    if (row.npp.empty()) return std::nullopt;
    return time_npp(row, inputs_.frames_for(row).front(), *device_, timer_for(row));
  }

  GpuTimer& timer_for(const Row& row) {
    const std::span frames = inputs_.frames_for(row);
    if (frames.data() != timed_frames_) {
      timed_frames_ = nullptr;
      timer_.emplace(*device_, frames);
      timed_frames_ = frames.data();
    }
    return timer_.value();
  }

  Options options_;
  Inputs inputs_;
  std::shared_ptr<Device> device_ = test::open_gpu();
  std::optional<GpuTimer> timer_;  // filling its buffers takes longer than most rows
  const Input* timed_frames_ = nullptr;
};

}  // namespace

std::unique_ptr<Bench> make_gpu_bench(const Options& options) {
  return std::make_unique<GpuBench>(options);
}

}  // namespace cufilters::bench
