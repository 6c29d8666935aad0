// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bench/options.h"
#include "bench/rows.h"
#include "tests/support/runner.h"

namespace cufilters::bench {

struct Input {
  test::VideoInfo info;
  test::PackedFrame frame;
};

/// Of what the row's filter makes of the input.
test::FrameLayout output_layout(const Row& row, const Input& input);

/// Each scene in each format, made when first needed.
class Inputs {
 public:
  explicit Inputs(Size size) : size_(size) {}

  /// The usual picture.
  const Input& in_format(const std::string& format) { return frames_of(Scene::smooth, format)[0]; }
  /// The frames that the row is timed on, round and round.
  std::span<const Input> frames_for(const Row& row) { return frames_of(row.scene, row.format); }
  Size size() const { return size_; }

 private:
  std::span<const Input> frames_of(Scene scene, const std::string& format);

  Size size_;
  std::map<std::pair<Scene, std::string>, std::vector<Input>> frames_;
};

}  // namespace cufilters::bench
