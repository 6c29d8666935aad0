// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gtest/gtest.h>

#include "tests/element/support/program.h"

namespace cufilters::test {

class ElementTest : public testing::TestWithParam<Hardware> {
 protected:
  void SetUp() override { start_test(hardware()); }
  void TearDown() override { end_test(); }

  static Hardware hardware() { return GetParam(); }
  static bool on_gpu() { return hardware() != Hardware::cpu; }
};

}  // namespace cufilters::test
