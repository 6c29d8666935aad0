// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/plan/region_tables.h"

#include <array>
#include <span>

namespace cufilters {
namespace {

void append(std::span<const std::byte> more, std::vector<std::byte>& bytes) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

/// Calls take(outline) for each that has rows in the picture.
template <typename Take>
void in_picture(Outlines outlines, RegionSupplier::Lines lines, Take take) {
  for (Outline outline : outlines) {
    outline.first_line = static_cast<std::int16_t>(lines.first);
    outline.line_step = static_cast<std::int16_t>(lines.step);
    outline.reach.top = outline.row_from(outline.reach.top);
    outline.reach.bottom = outline.row_from(outline.reach.bottom);
    if (outline.reach.top < outline.reach.bottom) take(outline);
  }
}

}  // namespace

RegionTables RegionSupplier::supply(const Regions& regions, const Schedule& schedule, Lines lines,
                                    Backend& backend) {
  const auto add = [&](const auto& value) { append(std::as_bytes(std::span(&value, 1)), bytes_); };
  const Rectangle frame{0, 0, lines.width, lines.height};
  const std::array whole{Outline{.reach = frame, .box = frame}};

  bytes_.clear();
  if (schedule.has(Lifetime::outlines) || schedule.uses_rectangles())
    bytes_.reserve(kUsualSupplyBytes);
  if (schedule.uses_rectangles()) {
    in_picture(regions.outlines, lines, [&](const Outline& outline) { add(outline.reach); });
  }
  const std::size_t outlines = bytes_.size();
  if (schedule.has(Lifetime::outlines)) in_picture(regions.outlines, lines, add);
  const std::size_t frame_outline = bytes_.size();
  if (schedule.has(Lifetime::frame_outline)) in_picture(whole, lines, add);
  const std::size_t coverage = bytes_.size();
  if (schedule.has(Lifetime::coverage)) append(std::as_bytes(regions.coverage), bytes_);
  if (bytes_.empty()) return {};

  const std::uint8_t* memory = backend.supply(lines.first, bytes_);
  const auto table = [&](std::size_t begin, std::size_t end) {
    const PlaneFormat format{.width = static_cast<int>(end - begin), .height = 1};
    return Input{format, {memory + begin, stride_of(format)}};
  };
  return {.rectangles = table(0, outlines),
          .outlines = table(outlines, frame_outline),
          .coverage = table(coverage, bytes_.size()),
          .frame_outline = table(frame_outline, coverage)};
}

}  // namespace cufilters
