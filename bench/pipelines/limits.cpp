// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/pipelines/limits.h"

#include <array>
#include <chrono>
#include <deque>
#include <vector>

#include "bench/gpu_timer.h"
#include "bench/pipelines/chain.h"
#include "bench/statistics.h"
#include "cuda/runtime/backend.h"
#include "tests/support/gpu.h"
#include "tests/support/runtime_context.h"

namespace cufilters::bench {

Microseconds time_bus(const Input& input) {
  constexpr int kFrames = 32;
  const std::size_t bytes = input.frame.bytes.size();
  const std::shared_ptr<Device> device = test::open_gpu();
  const std::array on_host{device->allocate_pinned(bytes), device->allocate_pinned(bytes)};
  const std::array on_device{device->allocate(bytes), device->allocate(bytes)};
  const std::unique_ptr<Stream> up = device->make_stream();
  const std::unique_ptr<Stream> down = device->make_stream();

  std::vector<Microseconds> times(GpuTimer::kTimings);
  for (Microseconds& time : times) {
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < kFrames; ++frame) {
      up->upload(on_device[0].get(), on_host[0].get(), bytes);
      down->download(on_host[1].get(), on_device[1].get(), bytes);
    }
    up->finish();
    down->finish();
    time = (std::chrono::steady_clock::now() - start) / kFrames;
  }
  return median(times);
}

Microseconds time_kernels(const Input& input) {
  const test::FrameLayout& layout = input.frame.layout;
  const std::shared_ptr<Device> device = test::open_gpu();
  GpuTimer timer(*device, {&input, 1});
  std::deque<test::Filtering> filters;
  std::vector<Allocation> outputs;
  for (const test::Settings& filter : chain_filters()) {
    filters.emplace_back(cuda::make_backend(test::runtime_context(), timer.stream())).plan =
        test::plan_for(filter, input.info);
    outputs.push_back(device->allocate(layout.size));
  }
  // As in a pipeline, each filter finds its input in the cache if it fits.
  return timer.time([&](const std::uint8_t* source, std::uint8_t* /*target*/) {
    for (std::size_t index = 0; index < filters.size(); ++index) {
      filters[index].run(layout.source_at(source), layout.target_at(outputs[index].get()));
      source = outputs[index].get();
    }
  });
}

}  // namespace cufilters::bench
