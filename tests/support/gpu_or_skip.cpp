// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/gpu_or_skip.h"

#include <gtest/gtest.h>

#include <exception>

#include "tests/support/environment.h"
#include "tests/support/gpu.h"

namespace cufilters::test {
namespace {

void give_up(const char* reason) {
  if (number_from_environment("CUFILTERS_REQUIRE_GPU", 0) != 0) {
    FAIL() << "CUFILTERS_REQUIRE_GPU is set, but " << reason;
  }
  GTEST_SKIP() << reason;
}

}  // namespace

bool gpu_or_skip() {
  try {
    open_gpu();
    return true;
  } catch (const std::exception& error) {
    give_up(error.what());
    return false;
  }
}

}  // namespace cufilters::test
