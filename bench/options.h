// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <filesystem>
#include <optional>
#include <regex>
#include <string>

namespace cufilters::bench {

struct Size {
  int width;
  int height;
};

constexpr Size k1080p{1920, 1080};
constexpr Size k4K{3840, 2160};
constexpr Size k8K{7680, 4320};

struct Options {
  bool gpu = true;
  bool cpu = true;
  bool filters = false;
  bool sweep = false;
  bool scaling = false;
  bool regions = false;
  bool pipelines = false;
  bool peers = true;
  bool check = true;
  std::regex rows{""};
  int threads = 1;
  std::optional<Size> size;
  std::optional<std::filesystem::path> plots;
  std::string python = "python3";
};

/// Throws on an argument that it cannot read, and exits after --help.
Options parse_options(int argc, char** argv);

}  // namespace cufilters::bench
