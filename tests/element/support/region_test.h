// SPDX-License-Identifier: LGPL-2.1-or-later
// What the tests of regions and of detectors' boxes share.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/reference/regions.h"
#include "tests/support/patterns.h"

namespace cufilters::test {

using Labelled = std::vector<std::pair<const char*, Area>>;

inline GstVideoRegionOfInterestMeta* add_roi(const Buffer& buffer, const char* label, Area area) {
  return gst_buffer_add_video_region_of_interest_meta(buffer.get(), label, area.x, area.y,
                                                      area.width, area.height);
}

inline Buffer with_metas(const Picture& picture, const Labelled& found) {
  Buffer buffer = buffer_of(picture);
  for (const auto& [label, area] : found) add_roi(buffer, label, area);
  return buffer;
}

class RegionTest : public ElementTest {
 public:
  /// `frame` holds `picture`.
  testing::AssertionResult filters_in(Harness& harness, Buffer frame,
                                      const std::vector<Area>& areas, bool inverted = false) const {
    harness.set_input(picture.info);
    const Picture result = picture_of(harness.process(std::move(frame)), picture.info);
    return is_same(result, confined(whole, picture, areas, inverted));
  }

  testing::AssertionResult filters(Harness& harness, const std::vector<Area>& areas,
                                   const Labelled& found = {}, bool inverted = false) const {
    return filters_in(harness, with_metas(picture, found), areas, inverted);
  }

  const BlurSettings blur{.sigma = 12};
  const std::string element = "cublur sigma=12 ";
  const Picture picture = noise(VideoInfo("NV12", 101, 67));
  const Picture whole = checked_cpu_result({blur}, {picture}).front();
  const Area everything{0, 0, 101, 67};
  const Area face{11, 7, 30, 21};
  const Area car{60, 33, 25, 20};
};

}  // namespace cufilters::test
