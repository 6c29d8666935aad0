// SPDX-License-Identifier: LGPL-2.1-or-later
// One overload for each op, so that an op without one does not compile. Each is in ops/.
#pragma once

#include <array>

#include "core/ops.h"
#include "core/ops/pass.h"
#include "cpu/runtime/driver.h"
#include "cpu/runtime/scratch.h"

namespace cufilters::cpu {

/// What a back end keeps from one pass to the next.
struct Workspace {
  Driver driver;
  Scratch coarse_grids{};
  Scratch edge_map{};                 // of the last Enhance that made one
  std::array<float, 2> edge_peaks{};  // of Enhance, for each parity
};

void apply(const Copy& op, const Pass& pass, Workspace& workspace);
void apply(const Fill& op, const Pass& pass, Workspace& workspace);
void apply(const Rank& op, const Pass& pass, Workspace& workspace);
void apply(const Box& op, const Pass& pass, Workspace& workspace);
void apply(const FixedBlur& op, const Pass& pass, Workspace& workspace);
void apply(const CoarseBlur& op, const Pass& pass, Workspace& workspace);
void apply(const Separable& op, const Pass& pass, Workspace& workspace);
void apply(const Convolve& op, const Pass& pass, Workspace& workspace);
void apply(const Sharpen& op, const Pass& pass, Workspace& workspace);
void apply(const Laplacian& op, const Pass& pass, Workspace& workspace);
void apply(const Gray& op, const Pass& pass, Workspace& workspace);
void apply(const Sobel& op, const Pass& pass, Workspace& workspace);
void apply(const Lines& op, const Pass& pass, Workspace& workspace);

void apply(const Compose& op, const Pass& pass, Inputs inputs, Workspace& workspace);
void apply(const Enhance& op, const Pass& pass, Inputs inputs, Workspace& workspace);
void apply(const RegionBlend& op, const Pass& pass, Inputs inputs, Workspace& workspace);

}  // namespace cufilters::cpu
