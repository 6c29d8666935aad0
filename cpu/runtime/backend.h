// SPDX-License-Identifier: LGPL-2.1-or-later
// The CPU back end's public face. It needs no Highway header.
#pragma once

#include <memory>

#include "core/plan/backend.h"
#include "core/plan/cancellation.h"

namespace cufilters::cpu {

/// Frames lie in host memory, with any stride and alignment. `threads` is the most that work on one
/// frame; 0 means the cores that the process may use. Each pass runs in the best
/// instruction set that Highway reports. `cancellation` may be null, and else must outlive the back
/// end.
std::unique_ptr<Backend> make_backend(int threads, const Cancellation* cancellation = nullptr);

}  // namespace cufilters::cpu
