// SPDX-License-Identifier: LGPL-2.1-or-later
#include <hwy/targets.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "bench/bench.h"
#include "bench/checks.h"
#include "bench/faces.h"
#include "bench/inputs.h"
#include "bench/markdown.h"
#include "bench/peers/script_peer.h"
#include "cpu/runtime/backend.h"

namespace cufilters::bench {
namespace {

constexpr int kTimings = 9;

template <typename Work>
Microseconds best_time(Work work) {
  Microseconds best = Microseconds::max();
  for (int timing = 0; timing < kTimings; ++timing) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min<Microseconds>(best, std::chrono::steady_clock::now() - start);
  }
  return best;
}

class CpuBench final : public Bench {
 public:
  explicit CpuBench(Options options)
      : options_(std::move(options)), inputs_(options_.size.value_or(k1080p)) {}

  std::string title() const override {
    return std::string("CPU with ") + hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()) +
           ", " + size_text(inputs_.size()) + ", n-threads=" + std::to_string(options_.threads) +
           ", best of " + std::to_string(kTimings);
  }

  Measurement measure(const Row& row) override {
    const auto runner = test::make_host_runner(cpu::make_backend(options_.threads));
    if (options_.check && row.quick_by_definition) check_against_definition(row, *runner);

    const std::span frames = inputs_.frames_for(row);
    const Input& input = frames.front();
    const test::PackedFrame& source = input.frame;
    test::PackedFrame target = source;
    const Microseconds copy = best_time(
        [&] { std::copy(source.bytes.begin(), source.bytes.end(), target.bytes.begin()); });
    target.layout = output_layout(row, input);
    target.bytes.resize(target.layout.size);
    MovingBoxes boxes(row, input.info);
    runner->filtering().plan = test::plan_for(row.settings, input.info, boxes.use());
    std::size_t turn = 0;
    const auto filter = [&] {
      runner->filtering().regions = boxes.next();
      runner->run(frames[turn++ % frames.size()].frame, target, Scan::progressive);
    };
    filter();  // a first frame has no past, which may be quicker
    return {best_time(filter), copy, source.bytes.size()};
  }

  std::vector<Peer> peers() override {
    if (!options_.peers) return {};
    return {script_peer("OpenCV", "opencv_peer.py", inputs_, options_, kTimings),
            script_peer("FFmpeg", "ffmpeg_peer.py", inputs_, options_, kTimings)};
  }

 private:
  Options options_;
  Inputs inputs_;
};

}  // namespace

std::unique_ptr<Bench> make_cpu_bench(const Options& options) {
  return std::make_unique<CpuBench>(options);
}

}  // namespace cufilters::bench
