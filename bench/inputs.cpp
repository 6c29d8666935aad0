// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/inputs.h"

#include "tests/support/patterns.h"

namespace cufilters::bench {

const Input& Inputs::in_format(const std::string& format) {
  if (!inputs_.contains(format)) {
    const test::VideoInfo info(format, size_.width, size_.height);
    const test::FrameLayout layout = test::make_layout(info);
    inputs_.emplace(format, Input{info, {layout, test::pack(test::smooth(info), layout)}});
  }
  return inputs_.at(format);
}

}  // namespace cufilters::bench
