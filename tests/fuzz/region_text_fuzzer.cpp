// SPDX-License-Identifier: LGPL-2.1-or-later
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/region_text.h"
#include "tests/fuzz/properties.h"

namespace cufilters::test {
namespace {

/// Each run of digits, found without any of the reader's rules.
std::vector<std::int64_t> magnitudes_in(const std::string& text) {
  std::vector<std::int64_t> magnitudes;
  constexpr const char* kDigits = "0123456789";
  for (std::size_t place = text.find_first_of(kDigits); place != std::string::npos;
       place = text.find_first_of(kDigits, text.find_first_not_of(kDigits, place))) {
    magnitudes.push_back(std::strtoll(&text[place], nullptr, 10));
  }
  return magnitudes;
}

void check_areas(const std::vector<Area>& areas, std::string_view text) {
  std::vector<std::int64_t> magnitudes;
  std::string printed;
  for (const Area& area : areas) {
    require(area.width >= 0 && area.height >= 0, "no size is negative");
    for (const std::int64_t number : {area.x, area.y, area.width, area.height}) {
      magnitudes.push_back(std::abs(number));
      printed += std::to_string(number) + ',';
    }
    printed.back() = ';';
  }
  // A rectangle that was dropped in silence would leave a face unhidden.
  require(magnitudes == magnitudes_in(std::string(text)), "every number is used, in its order");
  require(try_reading(read_areas, printed) == areas, "rectangles read back as printed");
}

void check_placing(const std::vector<Area>& areas) {
  Format format{};
  format.width = 640;
  format.planes[0].height = 480;
  RegionList list;
  list.begin_frame({.fixed = areas, .labels = {}, .margin = 4}, format);
  const std::optional<Regions> regions = list.regions();
  require(regions.has_value(), "rectangles confine the filter");
  for (const Rectangle& part : regions->rectangles) {
    require(0 <= part.left && part.left < part.right && part.right <= 640 && 0 <= part.top &&
                part.top < part.bottom && part.bottom <= 480,
            "a back end gets only rectangles within the frame");
  }
}

void check_labels(std::string_view text) {
  const std::vector<std::string> labels = read_labels(text);
  std::string printed;
  for (const std::string& label : labels) {
    require(!label.empty() && label.front() != ' ' && label.back() != ' ', "a label is trimmed");
    require(text.find(label) != std::string_view::npos, "a label is part of the text");
    printed += label + ", ";
  }
  require(read_labels(printed) == labels, "labels read back as printed");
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
