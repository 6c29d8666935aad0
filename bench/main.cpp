// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstdlib>
#include <exception>
#include <iostream>
#include <memory>
#include <regex>
#include <stdexcept>
#include <vector>

#include "bench/bench.h"
#include "bench/table.h"

namespace cufilters::bench {
namespace {

std::vector<Row> chosen(std::vector<Row> rows, const Options& options) {
  std::erase_if(rows, [&](const Row& row) { return !std::regex_search(row.name(), options.rows); });
  return rows;
}

/// Peers are optional, so one that fails only leaves its cells empty.
std::optional<PeerTime> try_peer(Bench& bench, const Row& row) {
  try {
    return bench.time_peer(row);
  } catch (const std::exception& error) {
    std::cerr << row.name() << ": no peer: " << error.what() << '\n';
    return std::nullopt;
  }
}

/// Returns whether every row ran, and gave the right result.
bool print_table(Bench& bench, const std::vector<Row>& rows, const Options& options) {
  bool all_right = true;
  std::cout << table_head(bench.title());
  for (const Row& row : rows) {
    try {
      Measurement measurement = bench.measure(row);
      if (options.peers && !measurement.peer) measurement.peer = try_peer(bench, row);
      std::cout << table_line(row, measurement) << std::flush;
    } catch (const std::exception& error) {
      std::cout << failed_table_line(row) << std::flush;
      std::cerr << row.name() << ": " << error.what() << '\n';
      all_right = false;
    }
  }
  return all_right;
}

/// A missing GPU is an error only where there is nothing else to time.
std::unique_ptr<Bench> try_gpu(const Options& options, bool required) {
  try {
    return make_gpu_bench(options);
  } catch (const std::exception& error) {
    if (required) throw;
    std::cerr << "No GPU table: " << error.what() << '\n';
    return nullptr;
  }
}

bool run(const Options& options) {
  const std::vector<Row> on_gpu = options.gpu ? chosen(gpu_rows(), options) : std::vector<Row>{};
  const std::vector<Row> on_cpu = options.cpu ? chosen(cpu_rows(), options) : std::vector<Row>{};
  if (on_gpu.empty() && on_cpu.empty()) throw std::invalid_argument("no row matches --rows");

  bool all_right = true;
  if (!on_gpu.empty()) {
    if (const auto gpu = try_gpu(options, on_cpu.empty())) {
      all_right = print_table(*gpu, on_gpu, options);
    }
  }
  if (!on_cpu.empty()) all_right &= print_table(*make_cpu_bench(options), on_cpu, options);
  return all_right;
}

}  // namespace
}  // namespace cufilters::bench

int main(int argc, char** argv) {
  namespace bench = cufilters::bench;
  try {
    const bench::Options options = bench::parse_options({argv + 1, argv + argc});
    if (options.help) {
      std::cout << bench::kUsage;
      return EXIT_SUCCESS;
    }
    return bench::run(options) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << "cufilters-bench: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
