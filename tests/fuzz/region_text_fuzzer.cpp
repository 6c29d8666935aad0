// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "core/regions/region_list.h"
#include "core/text/label_text.h"
#include "core/text/region_text.h"
#include "tests/fuzz/properties.h"

namespace cufilters::test {
namespace {

/// Found without any of the reader's rules.
std::vector<double> magnitudes_in(const std::string& text) {
  std::vector<double> magnitudes;
  for (const char* rest = text.c_str(); (rest = std::strpbrk(rest, "0123456789.")) != nullptr;) {
    char* end = nullptr;
    magnitudes.push_back(std::strtod(rest, &end));
    require(end != rest, "a point belongs to a number");
    rest = end;
  }
  return magnitudes;
}

void check_areas(const std::vector<FixedArea>& areas, std::string_view text) {
  std::vector<double> magnitudes;
  for (const FixedArea& area : areas) {
    require(area.width.value >= 0 && area.height.value >= 0, "no size is negative");
    for (const Length length : {area.x, area.y, area.width, area.height}) {
      magnitudes.push_back(std::abs(length.value));
    }
  }
  // The name of a Python type has digits too.
  if (text.find('(') != std::string_view::npos &&
      text.find_first_of("anty") != std::string_view::npos)
    return;
  // A rectangle that was dropped in silence would leave a face unhidden.
  require(magnitudes == magnitudes_in(std::string(text)), "every number is used, in its order");
}

void check_placing(const std::vector<FixedArea>& areas) {
  Format format{};
  format.width = 640;
  format.planes[0].height = 480;
  RegionList list;
  list.begin_frame({.fixed = areas, .labels = {}, .margin = 4, .feather = 1}, format);
  for (const Outline& outline : list.finish().outlines) {
    const Rectangle& part = outline.reach;
    require(0 <= part.left && part.left < part.right && part.right <= 640 && 0 <= part.top &&
                part.top < part.bottom && part.bottom <= 480,
            "a back end gets only rectangles within the frame");
  }
}

void check_labels(std::string_view text) {
  for (const std::string& label : read_labels(text).names) {
    require(!label.empty() && label.front() != ' ' && label.back() != ' ', "a label is trimmed");
    require(label.find_first_of(",;\t\n") == std::string::npos, "a label holds no separator");
    require(plain_label(label) == label, "a box with that very label matches");
  }
}

void check_region_text(std::string_view text) {
  if (const auto areas = try_reading(read_areas, text)) {
    check_areas(*areas, text);
    check_placing(*areas);
  }
  check_labels(text);
}

}  // namespace
}  // namespace cufilters::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cufilters::test::check_region_text({reinterpret_cast<const char*>(data), size});
  return 0;
}
