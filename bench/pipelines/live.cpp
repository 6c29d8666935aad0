// SPDX-License-Identifier: LGPL-2.1-or-later
// Streams whose frames come at a camera's pace.
#include <ctime>
#include <deque>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include "bench/markdown.h"
#include "bench/pipelines/chain.h"
#include "bench/pipelines/tables.h"
#include "bench/pipelines/video_stream.h"
#include "bench/statistics.h"

namespace cufilters::bench {
namespace {

constexpr Clock::duration period_of(int frame_rate) {
  return Clock::duration(std::chrono::seconds(1)) / frame_rate;
}

/// For each frame, the time from when it was due until the sink had read it.
std::vector<Microseconds> run_live(VideoStream& stream, Clock::time_point start,
                                   Clock::duration period, int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    std::this_thread::sleep_until(start + frame * period);
    stream.push();
  }
  std::vector<Microseconds> latencies;
  for (const Clock::time_point arrival : stream.arrivals()) {
    latencies.emplace_back(arrival - (start + std::ssize(latencies) * period));
  }
  return latencies;
}

struct Trial {
  int streams = 0;
  Microseconds median{};
  Microseconds p99{};
  double busy_cores = 0;
  Microseconds host_time{};  // of all threads, for a frame

  Cells cells() const {
    return {time_text(median), time_text(p99), fixed(busy_cores, 2), time_text(host_time)};
  }
};

/// Streams of 1080p, each with a pipeline and a thread of its own.
class Cameras {
 public:
  Cameras(Source source, int frame_rate) : source_(source), period_(period_of(frame_rate)) {}

  Trial run(int count, int frames) {
    while (std::ssize(streams_) < count) add_stream();
    // The cameras' shutters are spread evenly, once their threads have had time to start.
    const Clock::time_point start = Clock::now() + period_;
    const std::clock_t cpu_start = std::clock();
    std::vector<std::future<std::vector<Microseconds>>> runs(count);
    for (int index = 0; index < count; ++index) {
      runs[index] = std::async(std::launch::async, run_live, std::ref(streams_[index]),
                               start + period_ * index / count, period_, frames);
    }
    std::vector<Microseconds> latencies;
    for (auto& run : runs) std::ranges::copy(run.get(), std::back_inserter(latencies));
    const std::chrono::duration<double> cpu_time(static_cast<double>(std::clock() - cpu_start) /
                                                 CLOCKS_PER_SEC);
    return {count, median(latencies), percentile(latencies, 99), cpu_time / (Clock::now() - start),
            cpu_time / (count * frames)};
  }

  bool kept_up(const Trial& trial) const { return trial.p99 <= period_; }

 private:
  void add_stream() {
    constexpr int kFirstFrames = 4;
    VideoStream& stream = streams_.emplace_back(Route{source_, chain_on("cuda"), Sink::reads},
                                                inputs_.in_format(kChainFormat));
    for (int frame = 0; frame < kFirstFrames; ++frame) stream.push();
    stream.arrivals();
  }

  Source source_;
  Clock::duration period_;
  Inputs inputs_{k1080p};
  std::deque<VideoStream> streams_;
};

/// Adds streams until they fall behind, and then narrows their number down to a tenth.
Trial most_streams() {
  constexpr int kFrameRate = 30;
  constexpr int kStep = 96;
  Cameras cameras(Source::pinned, kFrameRate);
  Trial best;
  int too_many = 0;
  for (int count = kStep; count > best.streams + best.streams / 20;) {
    const Trial trial = cameras.run(count, kFrameRate);
    if (cameras.kept_up(trial)) {
      best = trial;
    } else {
      too_many = count;
    }
    count = too_many == 0 ? count + kStep : (best.streams + too_many) / 2;
  }
  return best;
}

}  // namespace

bool print_latency(const Options& options) {
  constexpr int kFrameRate = 60;
  constexpr int kFrames = 200;
  Table table(
      "Latency of live streams through those filters, from when a frame is due until "
      "the sink has read it",
      {"Row", "Median µs:", "99th percentile µs:", "Busy cores:", "Host µs a frame:"}, options);
  for (const Source source : {Source::pinned, Source::pageable}) {
    const std::string name =
        std::string("latency at 1080p60, ") + (source == Source::pinned ? "pinned" : "pageable");
    table.add(name, [&] { return Cameras(source, kFrameRate).run(1, kFrames).cells(); });
  }
  table.add("latency of 96 streams of 1080p30, pinned",
            [] { return Cameras(Source::pinned, 30).run(96, 60).cells(); });
  return table.all_right();
}

bool print_stream_count(const Options& options) {
  Table table(
      "The most live streams through those filters in one process, with 99% of a second's "
      "frames read before the next is due",
      {"Row",
       "Streams:", "Median latency µs:", "99th percentile µs:", "Busy cores:", "Host µs a frame:"},
      options);
  table.add("streams of 1080p30, pinned to host", [] {
    const Trial best = most_streams();
    Cells cells = best.cells();
    cells.insert(cells.begin(), std::to_string(best.streams));
    return cells;
  });
  return table.all_right();
}

}  // namespace cufilters::bench
