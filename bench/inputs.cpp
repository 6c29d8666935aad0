// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/inputs.h"

#include <algorithm>
#include <stdexcept>

#include "tests/support/footage.h"
#include "tests/support/patterns.h"

namespace cufilters::bench {
namespace {

/// A faint band, whose outline lies between cucanny's usual levels except at its outer end.
test::Picture spiral(const test::VideoInfo& info) {
  constexpr int kPitch = 8;
  return test::make_picture(info, [&](Component, int x, int y) {
    // The left side of each turn leads into the top of the next.
    const int inset = std::min({y < x + kPitch ? y : x, info.width - 1 - x, info.height - 1 - y});
    const bool on_band = inset % kPitch >= 2 && inset % kPitch < 6;
    const int contrast = y < kPitch ? std::max(20, 60 - x) : 20;
    return (100 + (on_band ? contrast : 0)) * info.format->max_value() / 255;
  });
}

std::vector<test::Picture> swaying_footage(const test::VideoInfo& info) {
  std::vector<test::Picture> pictures;
  pictures.reserve(4);
  for (const int frame : {0, 1, 2, 1}) {
    pictures.push_back(with_grain(test::footage(info, frame), 0.04, pictures.size()));
  }
  return pictures;
}

std::vector<test::Picture> pictures_of(Scene scene, const test::VideoInfo& info) {
  switch (scene) {
    case Scene::smooth:
      return {test::smooth(info)};
    case Scene::footage:
      return swaying_footage(info);
    case Scene::flat:
      return {test::flat(info, info.format->max_value() / 3)};
    case Scene::noise:
      return {test::noise(info)};
    case Scene::winding_edge:
      return {spiral(info)};
  }
  throw std::logic_error("there is no such scene");
}

}  // namespace

test::FrameLayout output_layout(const Row& row, const Input& input) {
  return test::make_layout(test::output_of(row.settings, input.info));
}

std::span<const Input> Inputs::frames_of(Scene scene, const std::string& format) {
  std::vector<Input>& frames = frames_[{scene, format}];
  if (!frames.empty()) return frames;
  const test::VideoInfo info(format, size_.width, size_.height);
  const test::FrameLayout layout = test::make_layout(info);
  for (const test::Picture& picture : pictures_of(scene, info)) {
    frames.push_back({info, {layout, test::pack(picture, layout)}});
  }
  return frames;
}

}  // namespace cufilters::bench
