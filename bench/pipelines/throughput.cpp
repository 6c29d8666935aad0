// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/markdown.h"
#include "bench/pipelines/chain.h"
#include "bench/pipelines/limits.h"
#include "bench/pipelines/stream_consumer.h"
#include "bench/pipelines/tables.h"
#include "bench/pipelines/video_stream.h"
#include "bench/statistics.h"

namespace cufilters::bench {
namespace {

constexpr int kBatches = 5;
constexpr int kBatchFrames = 100;
/// Enough for every buffer to have been used before.
constexpr int kFirstFrames = 20;

/// The time from one frame's arrival to the next. The pipeline stays full throughout.
Microseconds time_per_frame(VideoStream& stream) {
  for (int frame = 0; frame < 2 * kFirstFrames + kBatches * kBatchFrames; ++frame) stream.push();
  const std::vector<Clock::time_point> arrivals = stream.arrivals();
  std::vector<Microseconds> times;
  for (int batch = 0; batch < kBatches; ++batch) {
    const int first = kFirstFrames + batch * kBatchFrames;
    times.emplace_back((arrivals[first + kBatchFrames] - arrivals[first]) / kBatchFrames);
  }
  return median(times);
}

test::Bytes settled_output(VideoStream& stream) {
  for (int frame = 0; frame < kFirstFrames; ++frame) stream.push();
  return stream.next_output();
}

class Throughput {
 public:
  explicit Throughput(const Options& options)
      : inputs_(options.size.value_or(k4K)), check_(options.check) {}

  Cells from_pinned(const std::string& tail, bool has_target) {
    constexpr double kMostBusTimes = 2;
    const Microseconds ours = time_chain(Source::pinned, tail, Sink::reads);
    const Microseconds bus = time_bus(input());
    return {time_text(ours),
            time_text(bus),
            "pinned copies both ways at once",
            fixed(ours / bus, 2),
            has_target ? "≤ 2x their time" : "none",
            has_target ? verdict(ours / bus <= kMostBusTimes) : ""};
  }

  Cells from_pageable(const std::string& tail) {
    constexpr double kLeastSpeed = 2;
    const Microseconds ours = time_chain(Source::pageable, tail, Sink::reads);
    const std::string copies =
        std::string("cudaupload ! ") + kCudaCaps + " ! cudadownload ! " + kSystemCaps;
    VideoStream stream({Source::pageable, copies + tail, Sink::reads}, input());
    const Microseconds bare = time_per_frame(stream);
    return {time_text(ours),       time_text(bare),       "cudaupload ! cudadownload" + tail,
            fixed(bare / ours, 2), "≥ 2x its frame rate", verdict(bare / ours >= kLeastSpeed)};
  }

  Cells on_device(Source source, const std::string& media_type) {
    constexpr Microseconds kMostPerElement{10};
    const Microseconds ours = time_chain(source, " ! " + media_type, Sink::ignores);
    const Microseconds kernels = time_kernels(input());
    const Microseconds excess = (ours - kernels) / chain_filters().size();
    return {time_text(ours),           time_text(kernels),
            "the kernels alone",       fixed(ours / kernels, 2),
            "≤ 10 µs more an element", verdict(excess <= kMostPerElement)};
  }

  Cells in_nvmm() {
    constexpr Microseconds kMostExcess{25};
    const std::string to_host = std::string(" ! nvvideoconvert ! ") + kSystemCaps;
    VideoStream checked({Source::nvmm, chain_on("cuda") + to_host, Sink::ignores}, input());
    check(checked);
    VideoStream stream({Source::nvmm, chain_on("cuda"), Sink::ignores}, input());
    const Microseconds ours = time_per_frame(stream);
    const Microseconds kernels = time_kernels(input());
    return {time_text(ours),          time_text(kernels), "the kernels alone",
            fixed(ours / kernels, 2), "≤ 25 µs more",     verdict(ours - kernels <= kMostExcess)};
  }

 private:
  const Input& input() { return inputs_.in_format(kChainFormat); }

  Microseconds time_chain(Source source, const std::string& tail, Sink sink) {
    VideoStream stream({source, chain_on("cuda") + tail, sink}, input());
    check(stream);
    return time_per_frame(stream);
  }

  void check(VideoStream& stream) {
    if (check_ && settled_output(stream) != expected()) {
      throw std::runtime_error("the output is not as on the CPU");
    }
  }

  const test::Bytes& expected() {
    if (expected_.empty()) {
      VideoStream stream({Source::pageable, chain_on("cpu"), Sink::ignores}, input());
      expected_ = settled_output(stream);
    }
    return expected_;
  }

  Inputs inputs_;
  bool check_;
  test::Bytes expected_;
};

}  // namespace

bool print_throughput(const Options& options) {
  Throughput rows(options);
  Table table("Pipelines: " + size_text(options.size.value_or(k4K)) + ' ' + kChainFormat +
                  " through four filters, time from frame to frame, median of " +
                  std::to_string(kBatches) + " runs of " + std::to_string(kBatchFrames) + " frames",
              {"Row", "Ours µs:", "Beside µs:", "Beside", "Ratio:", "Target", "Met"}, options);
  table.add("pinned to host, with a queue", [&] { return rows.from_pinned(" ! queue", true); });
  table.add("pinned to host, on one thread", [&] { return rows.from_pinned("", false); });
  table.add("pageable to host, with a queue", [&] { return rows.from_pageable(" ! queue"); });
  table.add("pageable to host, on one thread", [&] { return rows.from_pageable(""); });
  table.add("device to device, mirrored",
            [&] { return rows.on_device(Source::mirrored, kSystemCaps); });
  table.add("device to device, CUDAMemory",
            [&] { return rows.on_device(Source::cuda_memory, kCudaCaps); });
  if (kCudaMemoryHasStreams) {
    table.add("device to device, CUDAMemory with streams",
              [&] { return rows.on_device(Source::cuda_stream, kCudaCaps); });
  }
  if (gst_registry_check_feature_version(gst_registry_get(), "nvvideoconvert", 0, 0, 0) != FALSE) {
    table.add("device to device, NVMM", [&] { return rows.in_nvmm(); });
  }
  return table.all_right();
}

}  // namespace cufilters::bench
