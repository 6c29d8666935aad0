// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <optional>
#include <regex>
#include <string>
#include <vector>

namespace cufilters::bench {

struct Size {
  int width;
  int height;
};

struct Options {
  bool help = false;
  bool gpu = true;
  bool cpu = true;
  bool peers = true;
  bool check = true;
  std::regex rows{""};
  int threads = 1;
  std::optional<Size> size;
  std::string python = "python3";
};

constexpr const char* kUsage = R"(Usage: cufilters-bench [OPTION]...

Checks and times each filter, and prints Markdown tables. The exit status is 1 after a wrong result
or an error, and does not depend on the targets.

  --gpu, --cpu      only that table
  --rows=REGEX      only the rows whose names contain a match
  --no-peers        leave out NPP and OpenCV
  --no-check        time without checking the results
  --threads=N       CPU threads, ours and OpenCV's (default 1; 0 is all cores)
  --size=WxH        frame size (default 3840x2160 on the GPU, 1920x1080 on the CPU)
  --python=PROGRAM  the Python that has OpenCV (default python3)
)";

/// Throws on an argument that it cannot read.
Options parse_options(const std::vector<std::string>& arguments);

}  // namespace cufilters::bench
