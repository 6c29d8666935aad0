// SPDX-License-Identifier: LGPL-2.1-or-later
// What a user gets from gst-launch-1.0, by its own clock.
#include <chrono>
#include <regex>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/markdown.h"
#include "bench/pipelines/chain.h"
#include "bench/pipelines/program_output.h"
#include "bench/pipelines/tables.h"
#include "bench/statistics.h"

namespace cufilters::bench {
namespace {

constexpr int kFrames = 1500;
constexpr int kRuns = 3;

// imagefreeze repeats a frame in ordinary memory, and filesink maps each result.
Microseconds time_per_frame(Size size, const std::string& format, const std::string& tail) {
  const std::string printed = output_of(
      "env LC_ALL=C gst-launch-1.0 videotestsrc num-buffers=1 ! video/x-raw,format=" + format +
      ",width=" + std::to_string(size.width) + ",height=" + std::to_string(size.height) +
      " ! imagefreeze num-buffers=" + std::to_string(kFrames) + " ! " + chain_on("cuda") + tail +
      " ! filesink location=/dev/null");
  std::smatch time;
  if (!std::regex_search(printed, time, std::regex("ended after 0:([0-9]+):([0-9.]+)"))) {
    throw std::runtime_error("gst-launch-1.0 printed no time");
  }
  return std::chrono::duration<double>(60 * std::stod(time[1]) + std::stod(time[2])) / kFrames;
}

}  // namespace

bool print_launch_lines(const Options& options) {
  Table table("gst-launch-1.0: " + std::to_string(kFrames) +
                  " frames from ordinary memory through four filters into filesink, by the wall "
                  "clock, median of " +
                  std::to_string(kRuns) + " runs",
              {"Row", "µs a frame:", "With a queue before the sink:"}, options);
  const auto add = [&](Size size, const std::string& format) {
    table.add("launch line at " + size_text(size) + ' ' + format, [&] {
      Cells cells;
      for (const char* tail : {"", " ! queue"}) {
        std::vector<Microseconds> times(kRuns);
        for (Microseconds& time : times) time = time_per_frame(size, format, tail);
        cells.push_back(time_text(median(times)));
      }
      return cells;
    });
  };
  for (const Size size : options.size ? std::vector{*options.size} : std::vector{k4K, k1080p})
    add(size, kChainFormat);
  for (const char* format : {"I422_10LE", "v210"}) add(options.size.value_or(k1080p), format);
  return table.all_right();
}

}  // namespace cufilters::bench
