// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "core/ops/redact.h"

namespace cufilters::cpu {

/// One box's components in one plane.
class PlaneOfBox {
 public:
  struct Part {
    int component;
    const Redact::Samples* samples;
    CellGrid grid;
  };

  PlaneOfBox(const Redact& op, const Outline& outline, int plane) {
    for (int index = 0; index < op.component_count; ++index) {
      const Redact::Samples& samples = op.components[index];
      if (samples.plane != plane) continue;
      const bool is_like_last =
          count_ > 0 && samples.format.halved_x == parts_[count_ - 1].samples->format.halved_x;
      parts_[count_] = {
          index, &samples,
          is_like_last ? parts_[count_ - 1].grid : CellGrid(outline, op.cells, samples.format)};
      ++count_;
    }
  }

  std::span<const Part> parts() const { return std::span(parts_).first(count_); }
  bool is_empty() const { return count_ == 0 || parts_[0].grid.is_empty(); }
  /// They are the same for all parts.
  const CellAxis& rows() const { return parts_[0].grid.y; }

  /// The stretch of a stored row that holds every part's samples between these two members.
  std::pair<int, int> stored(int CellAxis::*begin, int CellAxis::*end) const {
    std::pair stretch{kMaxFrameSide * kMaxChannels, 0};
    for (const auto& [component, samples, grid] : parts()) {
      stretch = {std::min(stretch.first, samples->first + grid.x.*begin * samples->step),
                 std::max(stretch.second, samples->first + (grid.x.*end - 1) * samples->step + 1)};
    }
    return stretch;
  }

 private:
  std::array<Part, Redact::kMostComponents> parts_{};
  int count_ = 0;
};

}  // namespace cufilters::cpu
