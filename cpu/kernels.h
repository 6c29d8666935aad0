// SPDX-License-Identifier: LGPL-2.1-or-later
// One overload for each op, so that an op without one does not compile. Each is in ops/.
#pragma once

#include <array>

#include "core/ops.h"
#include "core/pass.h"
#include "cpu/driver.h"
#include "cpu/scratch.h"

namespace cufilters::cpu {

/// What a back end keeps from one pass to the next.
struct Workspace {
  Driver driver;
  Scratch shared{};                   // for what all tiles of a pass use
  std::array<float, 2> edge_peaks{};  // of Enhance, for each parity
};

void apply(const Copy& op, const Pass& pass, Workspace& workspace);
void apply(const Fill& op, const Pass& pass, Workspace& workspace);
void apply(const Rank& op, const Pass& pass, Workspace& workspace);
void apply(const Box& op, const Pass& pass, Workspace& workspace);
void apply(const FixedBlur& op, const Pass& pass, Workspace& workspace);
void apply(const FloatBlur& op, const Pass& pass, Workspace& workspace);
void apply(const Sobel& op, const Pass& pass, Workspace& workspace);
void apply(const Enhance& op, const Pass& pass, Workspace& workspace);

}  // namespace cufilters::cpu
