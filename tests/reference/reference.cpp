// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/reference.h"

#include <algorithm>
#include <variant>

#include "tests/filters/filter.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

void weave(const Expectation& field, int parity, Expectation& frame) {
  for (const auto& [component, rows] : field) {
    Grid<Allowed>& woven = frame.at(component);
    for (int y = 0; y < rows.height(); ++y) {
      for (int x = 0; x < rows.width(); ++x) woven.at(x, 2 * y + parity) = rows.at(x, y);
    }
  }
}

}  // namespace

Picture field_of(const Picture& frame, int parity) {
  Picture field{frame.info, {}, FieldPlace{parity, frame.info.height}};
  field.info.height = (frame.info.height - parity + 1) / 2;
  for (const auto& entry : frame.components) {
    const Plane& plane = entry.second;
    if (plane.height() <= parity) continue;
    field.components.emplace(entry.first,
                             make_grid(plane.width(), (plane.height() - parity + 1) / 2,
                                       [&](int x, int y) { return plane.at(x, 2 * y + parity); }));
  }
  return field;
}

Expectation by_field(const Picture& picture, const VideoInfo& output,
                     const DefinePicture& define_picture) {
  if (picture.info.scan == Scan::progressive) return define_picture(picture);

  Expectation frame = unchanged(all_zero(output));
  for (int parity = 0; parity < std::min(2, picture.info.height); ++parity) {
    weave(define_picture(field_of(picture, parity)), parity, frame);
  }
  return frame;
}

Expectation Reference::next(const Settings& settings, const Picture& picture) {
  return by_field(picture, output_of(settings, picture.info), [&](const Picture& part) {
    std::any& history = histories_.at(part.field ? part.field->parity : 0);
    return std::visit([&](const auto& filter) { return define(filter, part, history); }, settings);
  });
}

}  // namespace cufilters::test
