// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <map>
#include <string>

#include "bench/options.h"
#include "tests/support/runner.h"

namespace cufilters::bench {

struct Input {
  test::VideoInfo info;
  test::PackedFrame frame;
};

/// A smooth picture with noise in each format, made when first needed.
class Inputs {
 public:
  explicit Inputs(Size size) : size_(size) {}

  const Input& in_format(const std::string& format);
  Size size() const { return size_; }

 private:
  Size size_;
  std::map<std::string, Input> inputs_;
};

}  // namespace cufilters::bench
