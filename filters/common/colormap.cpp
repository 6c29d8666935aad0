// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/common/colormap.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "filters/common/colour.h"

namespace cufilters {
namespace {

constexpr std::array kStops{0x313695, 0x4575B4, 0x74ADD1, 0xABD9E9, 0xE0F3F8, 0xFFFFBF,
                            0xFEE090, 0xFDAE61, 0xF46D43, 0xD73027, 0xA50026};

}  // namespace

std::vector<std::uint16_t> brewer_table(Component component, const Format& format) {
  constexpr int kLastStop = kStops.size() - 1;
  std::array<double, kStops.size()> levels{};
  std::ranges::transform(kStops, levels.begin(),
                         [&](int colour) { return level_of(colour, component, format); });

  std::vector<std::uint16_t> table(format.planes[0].max_value() + 1);
  for (int gray = 0; gray < std::ssize(table); ++gray) {
    const double share = static_cast<double>(gray - format.black) / (format.white - format.black);
    const double position = std::clamp(share, 0.0, 1.0) * kLastStop;
    const int stop = std::min(static_cast<int>(position), kLastStop - 1);
    table[gray] = std::lround(std::lerp(levels[stop], levels[stop + 1], position - stop));
  }
  return table;
}

}  // namespace cufilters
