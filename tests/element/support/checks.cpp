// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/checks.h"

#include <utility>

#include "tests/element/support/harness.h"
#include "tests/filters/filter.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

testing::AssertionResult verdict(const Fault& fault, const VideoInfo& info) {
  if (!fault) return testing::AssertionSuccess();
  return testing::AssertionFailure() << describe(info) << ": " << *fault;
}

template <typename Check>
testing::AssertionResult each_frame(const Clip& actual, const Clip& other, Check check) {
  if (actual.size() != other.size()) {
    return testing::AssertionFailure() << actual.size() << " frames came, not " << other.size();
  }
  for (std::size_t frame = 0; frame < actual.size(); ++frame) {
    testing::AssertionResult result = check(actual[frame], other[frame]);
    if (!result) return result << ", in frame " << frame;
  }
  return testing::AssertionSuccess();
}

}  // namespace

const std::vector<Settings>& every_filter() {
  static const std::vector<Settings> filters = [] {
    std::vector<Settings> all;
    for (const FilterCases& cases : all_filters()) all.push_back(cases.typical.front());
    return all;
  }();
  return filters;
}

const Chain& main_chain() {
  static const Chain chain{MedianSettings{}, BlurSettings{}, EnhanceSettings{}, SobelSettings{}};
  return chain;
}

std::string factory_of(const Settings& settings) {
  const std::string description = describe(settings);
  return description.substr(0, description.find(' '));
}

std::string describe(const Chain& chain, const std::string& link) {
  std::string text;
  for (const Settings& settings : chain) text += (text.empty() ? "" : link) + describe(settings);
  return text;
}

Clip noise_clip(const VideoInfo& info, int frames) {
  Clip clip;
  for (int frame = 1; frame <= frames; ++frame) clip.push_back(noise(info, frame));
  return clip;
}

testing::AssertionResult matches(const Picture& actual, const Expectation& expectation) {
  return verdict(first_violation(actual, expectation), actual.info);
}

testing::AssertionResult is_filtered(const Picture& actual, const Settings& settings,
                                     const Picture& input) {
  return matches(actual, Reference().next(settings, input)) << " (" << describe(settings) << ')';
}

testing::AssertionResult is_filtered(const Clip& actual, const Settings& settings,
                                     const Clip& input) {
  Reference reference;
  return each_frame(actual, input, [&](const Picture& result, const Picture& source) {
    return matches(result, reference.next(settings, source)) << " (" << describe(settings) << ')';
  });
}

testing::AssertionResult is_same(const Picture& actual, const Picture& expected) {
  return verdict(first_difference(actual, expected), actual.info);
}

testing::AssertionResult is_same(const Clip& actual, const Clip& expected) {
  return each_frame(actual, expected,
                    [](const Picture& one, const Picture& other) { return is_same(one, other); });
}

Clip checked_cpu_result(const Chain& chain, Clip clip) {
  for (const Settings& settings : chain) {
    Harness harness(describe(settings), Hardware::cpu);
    Clip results;
    for (const Picture& picture : clip) {
      results.push_back(picture_of(harness.process(picture), output_of(settings, picture.info)));
    }
    EXPECT_TRUE(is_filtered(results, settings, clip));
    clip = std::move(results);
  }
  return clip;
}

}  // namespace cufilters::test
