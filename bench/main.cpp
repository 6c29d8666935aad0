// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstdlib>
#include <exception>
#include <iostream>
#include <stdexcept>

#include "bench/markdown.h"
#include "bench/sections.h"

namespace cufilters::bench {
namespace {

/// A missing GPU is an error only where there is nothing else to time.
bool has_gpu(const Options& options) {
  try {
    make_gpu_bench(options);
    return true;
  } catch (const std::exception& error) {
    if (!options.cpu || !(options.filters || options.sweep || options.scaling || options.regions))
      throw;
    std::cerr << "No GPU tables: " << error.what() << '\n';
    return false;
  }
}

bool print_sections(Hardware hardware, const Options& options) {
  bool all_right = true;
  if (options.filters) all_right &= print_filters(hardware, options);
  if (options.sweep) all_right &= print_sweeps(hardware, options);
  if (options.scaling) all_right &= print_scaling(hardware, options);
  if (options.regions) all_right &= print_regions(hardware, options);
  if (options.pipelines && hardware == Hardware::gpu) all_right &= print_pipelines(options);
  return all_right;
}

bool run(const Options& options) {
  bool all_right = true;
  if (options.gpu && has_gpu(options)) all_right &= print_sections(Hardware::gpu, options);
  if (options.cpu) all_right &= print_sections(Hardware::cpu, options);
  if (rows_printed() == 0) throw std::invalid_argument("no row matches the options");
  return all_right;
}

}  // namespace
}  // namespace cufilters::bench

int main(int argc, char** argv) {
  namespace bench = cufilters::bench;
  try {
    return bench::run(bench::parse_options(argc, argv)) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << "cufilters-bench: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
