// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

namespace cufilters::test {

/// Whether there is a usable GPU. If not, the running test is marked as skipped, or as failed
/// when CUFILTERS_REQUIRE_GPU is not 0. From SetUp() that also keeps the body from running; in a
/// body, write `if (!gpu_or_skip()) return;`.
bool gpu_or_skip();

}  // namespace cufilters::test
