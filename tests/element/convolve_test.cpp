// SPDX-License-Identifier: LGPL-2.1-or-later
// cuconvolve's strings as properties. The tests of core/text/kernel_text.h cover their grammar.
#include <algorithm>
#include <clocale>
#include <optional>

#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

struct Mistake {
  const char* property;
  const char* text;
  const char* cause;
};

constexpr std::array kMistakes{
    Mistake{"horizontal", "1 2 3 4", "odd"},
    Mistake{"vertical", "1 two 1", "'two' is not a number"},
    Mistake{"kernel", "1 2 3 4", "odd"},
    Mistake{"kernel", "1 2 1; 2 4; 1 2 1", "row 2"},
    Mistake{"kernel", "1 nan 1", "finite"},
};

void set_text(const Bin& bin, const char* property, const char* text) {
  g_object_set(bin.filter(), property, text, nullptr);
}

std::optional<std::string> text_of(const Bin& bin, const char* property) {
  gchar* text = nullptr;
  g_object_get(bin.filter(), property, &text, nullptr);
  const Owned<gchar> owned(text);
  return owned ? std::optional<std::string>(owned.get()) : std::nullopt;
}

void expect_named(const Complaint& complaint, const Mistake& mistake) {
  EXPECT_EQ(complaint.domain, GST_LIBRARY_ERROR);
  EXPECT_EQ(complaint.code, GST_LIBRARY_ERROR_SETTINGS);
  EXPECT_TRUE(complaint.text.starts_with(mistake.property)) << complaint.text;
  EXPECT_TRUE(complaint.mentions(mistake.cause)) << complaint.text;
}

/// Makes the process write numbers with a decimal comma, for a scope, if it has such a locale.
class CommaLocale {
 public:
  CommaLocale() = default;
  CommaLocale(const CommaLocale&) = delete;
  CommaLocale& operator=(const CommaLocale&) = delete;
  ~CommaLocale() { std::setlocale(LC_NUMERIC, previous_.c_str()); }

  bool found() const { return found_; }

 private:
  std::string previous_ = std::setlocale(LC_NUMERIC, nullptr);
  bool found_ =
      std::ranges::any_of(std::array{"de_DE.UTF-8", "fr_FR.UTF-8", "es_ES.UTF-8"},
                          [](const char* name) { return std::setlocale(LC_NUMERIC, name); });
};

class KernelStrings : public ElementTest {
 public:
  testing::AssertionResult applies(Harness& harness, const ConvolveSettings& convolution) const {
    return is_filtered(harness.result_of(picture), convolution, picture);
  }

  const Picture picture = noise(VideoInfo("I420", 21, 13));
  const std::string from_feed_to_keeper = kFeed + (" ! cuconvolve ! " + keeper());
};

TEST_P(KernelStrings, ReadBackAsTyped) {
  const Harness harness("cuconvolve", hardware());
  for (const char* property : {"horizontal", "vertical", "kernel"}) {
    EXPECT_EQ(text_of(harness, property), std::nullopt);
    for (const char* text : {" [1,\t+2, 1e0] ", ""}) {
      set_text(harness, property, text);
      EXPECT_EQ(text_of(harness, property), text);
    }
    set_text(harness, property, nullptr);
    EXPECT_EQ(text_of(harness, property), std::nullopt);
  }
}

TEST_P(KernelStrings, MayBePastedOverSeveralLines) {
  Harness harness("cuconvolve", hardware());
  set_text(harness, "kernel", "[[0, -1, 0],\n [-2, 7, -1],\n [0, -1, 0]]");
  EXPECT_TRUE(applies(harness, {.kernel = {{0, -1, 0}, {-2, 7, -1}, {0, -1, 0}}}));
}

TEST_P(KernelStrings, ASumOfNearlyZeroIsToldOfOnce) {
  for (const ConvolveSettings& nearly :
       {ConvolveSettings{.kernel = {{0.1667, 0.6667, 0.1667},
                                    {0.6667, -3.3333, 0.6667},
                                    {0.1667, 0.6667, 0.1667}}},
        ConvolveSettings{.horizontal = {0.3333, -0.6667, 0.3333}, .vertical = {1, 2, 1}}}) {
    Harness harness(describe(nearly), hardware());
    harness.result_of(picture);
    harness.set("bias", "0.5");
    harness.result_of(picture);
    expect_one_warning(harness, {"normalize=false"});
  }
}

TEST_P(KernelStrings, SumsThatAreMeantGetNoWarning) {
  for (const char* properties :
       {R"(kernel="0.33 -0.67 0.33" normalize=false)", R"(kernel="1 -2 1")",
        R"(kernel="0.001 0.001 0.001")", R"(kernel="-20 41 -20")",
        R"(kernel="0.33 -0.67 0.33" horizontal="1 2 1")"}) {
    Harness harness(std::string("cuconvolve ") + properties, hardware());
    harness.result_of(picture);
    EXPECT_TRUE(harness.take_warnings().empty()) << properties;
  }
}

TEST_P(KernelStrings, TheKindSetLastCounts) {
  Harness harness(R"(cuconvolve kernel="1 0 0" horizontal="0 0 1")", hardware());
  EXPECT_TRUE(applies(harness, {.horizontal = {0, 0, 1}}));
  set_text(harness, "kernel", "1 0 0");
  EXPECT_TRUE(applies(harness, {.kernel = {{1, 0, 0}}}));
  set_text(harness, "vertical", "1 1 0");
  EXPECT_TRUE(applies(harness, {.horizontal = {0, 0, 1}, .vertical = {1, 1, 0}}));
}

TEST_P(KernelStrings, AnEmptyOneOnlyClearsItself) {
  Harness harness(R"(cuconvolve horizontal="0 0 1" kernel="1 0 0")", hardware());
  set_text(harness, "vertical", "");
  EXPECT_TRUE(applies(harness, {.kernel = {{1, 0, 0}}}));
  set_text(harness, "kernel", nullptr);
  EXPECT_TRUE(applies(harness, {.horizontal = {0, 0, 1}}));
  set_text(harness, "horizontal", " ");
  const Buffer input = buffer_of(picture);
  EXPECT_EQ(harness.process(share(input)), input);
}

TEST_P(KernelStrings, AMistakeIsAnErrorAtEachStartUntilItIsMended) {
  for (const Mistake& mistake : kMistakes) {
    Pipeline pipeline(from_feed_to_keeper, hardware());
    set_text(pipeline, mistake.property, mistake.text);
    EXPECT_EQ(text_of(pipeline, mistake.property), mistake.text);
    for (int start = 0; start < 2; ++start) {
      EXPECT_FALSE(pipeline.try_run());
      const std::vector<Complaint> errors = pipeline.take_errors();
      ASSERT_FALSE(errors.empty());
      expect_named(errors[0], mistake);
      pipeline.stop();
    }

    set_text(pipeline, mistake.property, "2");
    pipeline.set("normalize", "false");
    pipeline.run({picture});
    EXPECT_TRUE(is_filtered(pipeline.take_pictures(picture.info),
                            ConvolveSettings{.horizontal = {2}, .normalize = false}, {picture}));
  }
}

TEST_P(KernelStrings, AMistakeWhilePlayingIsAWarningAndChangesNothing) {
  Harness harness(R"(cuconvolve kernel="1 0 0" horizontal="0 0 1")", hardware());
  for (const Mistake& mistake : kMistakes) {
    const std::optional<std::string> before = text_of(harness, mistake.property);
    set_text(harness, mistake.property, mistake.text);
    const std::vector<Complaint> warnings = harness.take_warnings();
    ASSERT_EQ(warnings.size(), 1U);
    expect_named(warnings[0], mistake);
    EXPECT_EQ(text_of(harness, mistake.property), before);
    EXPECT_TRUE(applies(harness, {.horizontal = {0, 0, 1}}));
  }
}

TEST_P(KernelStrings, AMistakeAfterAStopIsAnErrorAgain) {
  Pipeline pipeline(from_feed_to_keeper, hardware());
  pipeline.run({picture});
  pipeline.stop();
  set_text(pipeline, "kernel", "1 2");
  EXPECT_FALSE(pipeline.try_run());
  EXPECT_FALSE(pipeline.take_errors().empty());
}

TEST_P(KernelStrings, HaveADecimalPointInEveryLocale) {
  Harness harness("cuconvolve normalize=false", hardware());
  const CommaLocale locale;
  if (!locale.found()) GTEST_SKIP() << "no locale with a decimal comma is installed";
  set_text(harness, "horizontal", "0.25,0.5,0.125");
  EXPECT_TRUE(applies(harness, {.horizontal = {0.25, 0.5, 0.125}, .normalize = false}));
}

INSTANTIATE_TEST_SUITE_P(, KernelStrings, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
