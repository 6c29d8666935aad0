// SPDX-License-Identifier: LGPL-2.1-or-later
// What cuthreshold says of properties that its method does not read.
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

class ThresholdMethods : public ElementTest {
 protected:
  const Picture input = noise(VideoInfo("GRAY8", 21, 9));
};

TEST_P(ThresholdMethods, OtsuWarnsOnceOfAnotherMethodsProperty) {
  for (const auto& [settings, advice] : {std::pair{ThresholdSettings{.level = 0.3}, "method=fixed"},
                                         {ThresholdSettings{.radius = 5}, "method=adaptive"},
                                         {ThresholdSettings{.offset = 0.1}, "method=adaptive"}}) {
    Harness harness(describe(settings), hardware());
    for (int frame = 0; frame < 3; ++frame) {
      EXPECT_TRUE(is_filtered(harness.result_of(input), ThresholdSettings{}, input));
    }
    expect_one_warning(harness, {"no effect", advice});
  }
}

TEST_P(ThresholdMethods, AMethodThatWasChosenWarnsOfNothing) {
  for (const ThresholdMethod method : {ThresholdMethod::fixed, ThresholdMethod::adaptive}) {
    const ThresholdSettings settings{.method = method, .level = 0.3, .radius = 5};
    Harness harness(describe(settings), hardware());
    EXPECT_TRUE(is_filtered(harness.result_of(input), settings, input));
    EXPECT_TRUE(harness.take_warnings().empty());
  }
}

INSTANTIATE_TEST_SUITE_P(, ThresholdMethods, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
