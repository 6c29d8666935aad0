// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "bench/options.h"
#include "bench/rows.h"
#include "tests/support/runner.h"

namespace cufilters::bench {

struct Input {
  test::VideoInfo info;
  test::PackedFrame frame;
};

/// A smooth picture with noise in each format, and noisy footage, each made when first needed.
class Inputs {
 public:
  explicit Inputs(Size size) : size_(size) {}

  const Input& in_format(const std::string& format);
  /// The frames that the row is timed on, round and round.
  std::span<const Input> frames_for(const Row& row);
  Size size() const { return size_; }

 private:
  Size size_;
  std::map<std::string, Input> inputs_;
  std::map<std::string, std::vector<Input>> footage_;
};

}  // namespace cufilters::bench
