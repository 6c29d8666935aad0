// SPDX-License-Identifier: LGPL-2.1-or-later
#include <memory>
#include <string>

#include "bench/markdown.h"
#include "bench/sections.h"

namespace cufilters::bench {
namespace {

std::unique_ptr<Bench> bench_at(Hardware hardware, Options options, Size size, int threads) {
  options.size = size;
  options.threads = threads;
  return make_bench(hardware, options);
}

bool print_sizes(Hardware hardware, const Options& options) {
  const auto small = bench_at(hardware, options, k1080p, options.threads);
  const auto large = bench_at(hardware, options, k8K, options.threads);
  Table table("Time for a million pixels, against " + size_text(k1080p) + ": " + large->title(),
              {"Row", "1080p µs:", "8K µs:", "Ratio:", "Target", "Met"}, options);
  const auto per_million = [](Bench& bench, const Row& row, Size size) {
    return bench.measure(row).ours / (1e-6 * size.width * size.height);
  };
  for (const Row& row : all_rows().scaling) {
    table.add(row.name(), [&] {
      const Microseconds at_1080p = per_million(*small, row, k1080p);
      const Microseconds at_8k = per_million(*large, row, k8K);
      return Cells{time_text(at_1080p), time_text(at_8k), fixed(at_8k / at_1080p, 2), "≤ 1",
                   verdict(at_8k <= at_1080p)};
    });
  }
  return table.all_right();
}

bool print_threads(const Options& options) {
  constexpr int kThreads = 8;
  constexpr double kLeastGain = 5;
  const auto alone = bench_at(Hardware::cpu, options, options.size.value_or(k4K), 1);
  const auto team = bench_at(Hardware::cpu, options, options.size.value_or(k4K), kThreads);
  Table table("Against one thread: " + team->title(),
              {"Row", "1 thread µs:", "8 threads µs:", "Ratio:", "Target", "Met"}, options);
  for (const Row& row : all_rows().scaling) {
    table.add(row.name(), [&] {
      const Microseconds one = alone->measure(row).ours;
      const Microseconds many = team->measure(row).ours;
      return Cells{time_text(one), time_text(many), fixed(one / many, 2), "≥ 5",
                   verdict(one / many >= kLeastGain)};
    });
  }
  return table.all_right();
}

}  // namespace

bool print_scaling(Hardware hardware, const Options& options) {
  const bool sizes_right = print_sizes(hardware, options);
  return (hardware == Hardware::gpu || print_threads(options)) && sizes_right;
}

}  // namespace cufilters::bench
