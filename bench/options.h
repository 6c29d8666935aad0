// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <filesystem>
#include <optional>
#include <regex>
#include <string>
#include <vector>

namespace cufilters::bench {

struct Size {
  int width;
  int height;
};

constexpr Size k1080p{1920, 1080};
constexpr Size k4K{3840, 2160};
constexpr Size k8K{7680, 4320};

struct Options {
  bool help = false;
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

constexpr const char* kUsage = R"(Usage: cufilters-bench [OPTION]...

Checks and times each filter, and prints Markdown tables. The exit status is 1 after a wrong result
or an error, and does not depend on the targets.

Sections, of which any may be given:
  --filters         each filter beside its limit, its peers and its target (the default)
  --sweep           time against radius for the median, the box and the Gaussian
  --scaling         8K against 1080p, and eight CPU threads against one
  --regions         filters confined to fifty faces in 1080p
  --pipelines       the plugin's throughput, latency and memory on the GPU; GST_PLUGIN_PATH must
                    lead to the plugin
  --all             all five

  --gpu, --cpu      only that hardware
  --rows=REGEX      only the rows whose names contain a match
  --plots=FOLDER    draw the sweeps there, as SVG files
  --no-peers        leave out NPP, CV-CUDA, OpenCV and FFmpeg
  --no-check        time without checking the results
  --threads=N       CPU threads, ours and the peers' (default 1; 0 is all cores)
  --size=WxH        frame size (default 3840x2160 on the GPU, 1920x1080 on the CPU)
  --python=PROGRAM  the Python that has OpenCV, or CV-CUDA and CuPy (default python3)
)";

/// Throws on an argument that it cannot read.
Options parse_options(const std::vector<std::string>& arguments);

}  // namespace cufilters::bench
