// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/options.h"

#include <algorithm>
#include <stdexcept>

#include "core/frame/format.h"

namespace cufilters::bench {

Options parse_options(const std::vector<std::string>& arguments) {
  Options options;
  for (const std::string& argument : arguments) {
    std::smatch parts;
    const auto is = [&](const char* pattern) {
      return std::regex_match(argument, parts, std::regex(pattern));
    };
    if (is("--help|-h")) {
      options.help = true;
    } else if (is("--(gpu|cpu)")) {
      options.gpu = parts[1] == "gpu";
      options.cpu = !options.gpu;
    } else if (is("--(filters|sweep|scaling|regions|pipelines|all)")) {
      const auto names = [&](const char* section) {
        return parts[1] == section || parts[1] == "all";
      };
      options.filters |= names("filters");
      options.sweep |= names("sweep");
      options.scaling |= names("scaling");
      options.regions |= names("regions");
      options.pipelines |= names("pipelines");
    } else if (is("--plots=(.+)")) {
      options.plots = parts.str(1);
    } else if (is("--rows=(.*)")) {
      options.rows = parts.str(1);
    } else if (is("--no-peers")) {
      options.peers = false;
    } else if (is("--no-check")) {
      options.check = false;
    } else if (is("--threads=([0-9]{1,4})")) {
      options.threads = std::stoi(parts[1]);
    } else if (is("--size=([1-9][0-9]{0,4})x([1-9][0-9]{0,4})")) {
      options.size = {std::stoi(parts[1]), std::stoi(parts[2])};
    } else if (is("--python=(.+)")) {
      options.python = parts[1];
    } else {
      throw std::invalid_argument("cannot read " + argument + "; see --help");
    }
  }
  options.filters |= !options.sweep && !options.scaling && !options.regions && !options.pipelines;
  if (options.size && std::max(options.size->width, options.size->height) > kMaxFrameSide) {
    throw std::invalid_argument("no side of a frame may exceed " + std::to_string(kMaxFrameSide));
  }
  return options;
}

}  // namespace cufilters::bench
