// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>

#include "core/frame/frame.h"

namespace cufilters::cpu {

/// Copies rows past the cache, for a reader that is not this core. They are in memory on return.
void stream_rows(SourcePlane source, TargetPlane target, std::size_t row_bytes, int rows);

}  // namespace cufilters::cpu
