// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <functional>

namespace cufilters::cpu {

using Task = std::function<void(int index)>;

/// Runs task(0) to task(count - 1), at least one, and returns when all have ended. Rethrows the
/// first exception of any of them.
///
/// They run on the calling thread, and on helpers borrowed from one pool that the process shares.
/// The caller takes whatever tasks no helper has begun, so a busy pool never holds it up.
void run_in_parallel(int count, const Task& task);

}  // namespace cufilters::cpu
