// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

namespace cufilters::cuda {

/// What a block gets without asking.
constexpr int kUsualSharedBytes = 48 << 10;
/// All that compute capability 7.5 has for a block, static and dynamic together.
constexpr int kMostSharedBytes = 64 << 10;

/// Lets a kernel have that much, and no more even where there is more. So a launch that the oldest
/// GPU would refuse fails on every one.
void allow_most_shared_memory(const void* kernel);

}  // namespace cufilters::cuda
