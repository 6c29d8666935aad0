// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/inputs.h"

#include "tests/support/footage.h"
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

std::span<const Input> Inputs::frames_for(const Row& row) {
  if (!row.on_footage) return {&in_format(row.format), 1};
  std::vector<Input>& frames = footage_[row.format];
  const test::VideoInfo info(row.format, size_.width, size_.height);
  const test::FrameLayout layout = test::make_layout(info);
  constexpr std::array kSwaying{0, 1, 2, 1};
  while (frames.size() < kSwaying.size()) {
    const test::Picture clean = test::footage(info, kSwaying.at(frames.size()));
    frames.push_back({info, {layout, pack(with_grain(clean, 0.04, frames.size()), layout)}});
  }
  return frames;
}

}  // namespace cufilters::bench
