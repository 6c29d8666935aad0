// SPDX-License-Identifier: LGPL-2.1-or-later
// The memory that an element takes, as the driver sees it.
#include <cuda_runtime_api.h>

#include <bit>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>

#include "bench/markdown.h"
#include "bench/pipelines/chain.h"
#include "bench/pipelines/tables.h"
#include "bench/pipelines/video_stream.h"
#include "cuda/runtime/context.h"

namespace cufilters::bench {
namespace {

constexpr int kFramesPushed = 24;

/// Of the whole GPU, so nothing else may be using it.
double device_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  cuda::check(cudaMemGetInfo(&free, &total), "tell its free memory");
  return static_cast<double>(total - free);
}

/// CUDA keeps no total, but knows each mapping that it has pinned.
double pinned_bytes() {
  std::size_t bytes = 0;
  std::ifstream mappings("/proc/self/maps");
  for (std::string line; std::getline(mappings, line);) {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
    char dash = 0;
    std::istringstream(line) >> std::hex >> begin >> dash >> end;
    cudaPointerAttributes memory{};
    cuda::check(cudaPointerGetAttributes(&memory, std::bit_cast<void*>(begin)), "describe memory");
    if (memory.type == cudaMemoryTypeHost) bytes += end - begin;
  }
  return static_cast<double>(bytes);
}

Cells measure(const std::string& element, Sink sink, const Input& input) {
  const auto run = [&](Sink with_sink, int frames) {
    auto stream = std::make_unique<VideoStream>(
        Route{Source::pinned, element + " backend=cuda", with_sink}, input);
    for (int frame = 0; frame < frames; ++frame) stream->push();
    stream->arrivals();
    return stream;
  };
  run(Sink::reads, 1);  // the context and the kernels' code are not the element's

  const double device_before = device_bytes();
  const double pinned_before = pinned_bytes();
  const auto stream = run(sink, kFramesPushed);
  Cells cells;
  for (const double bytes : {device_bytes() - device_before, pinned_bytes() - pinned_before}) {
    cells.push_back(fixed(bytes / (1 << 20), 0));
    cells.push_back(fixed(bytes / static_cast<double>(input.frame.bytes.size()), 1));
  }
  return cells;
}

}  // namespace

bool print_memory_use(const Options& options) {
  Table table("Memory of one element with the pool that it offers upstream, after " +
                  std::to_string(kFramesPushed) + ' ' + kChainFormat + " frames",
              {"Row", "Device MiB:", "Frames:", "Pinned MiB:", "Frames:"}, options);
  for (const Size size : {k1080p, k4K, k8K}) {
    Inputs inputs(size);
    const auto add = [&](const std::string& element, Sink sink) {
      const std::string name = "memory of " + element + " at " + size_text(size) +
                               (sink == Sink::holds ? ", all held downstream" : "");
      table.add(name, [&] { return measure(element, sink, inputs.in_format(kChainFormat)); });
    };
    add("cumedian", Sink::reads);
    add("cumedian", Sink::holds);
    add("cuenhance", Sink::reads);
    add("cudenoise", Sink::reads);
    if (size.width != k4K.width) continue;
    add("cumedian radius=127", Sink::reads);
    add("cuboxblur radius=1024", Sink::reads);
    add("cublur sigma=9 sigma-y=0", Sink::reads);
    add("cublur sigma=256", Sink::reads);
  }
  return table.all_right();
}

}  // namespace cufilters::bench
