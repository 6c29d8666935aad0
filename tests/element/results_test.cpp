// SPDX-License-Identifier: LGPL-2.1-or-later
// Caps and properties reach the filter. tests/backend covers the arithmetic in depth.
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/filters/filter.h"
#include "tests/support/kernels.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

using Results = ElementTest;

/// The element with no property set, but for the kernel without which cuconvolve does nothing.
std::string bare_element(const Settings& settings) {
  const auto* convolution = std::get_if<ConvolveSettings>(&settings);
  if (convolution == nullptr) return whole_frame_element(settings);
  return describe(ConvolveSettings{.horizontal = convolution->horizontal,
                                   .vertical = convolution->vertical,
                                   .kernel = convolution->kernel});
}

Clip results_of(const std::string& description, Hardware hardware, const Clip& clip) {
  Harness harness(description, hardware);
  Clip results;
  for (const Picture& picture : clip) results.push_back(harness.result_of(picture));
  return results;
}

/// The settings must give their own result, which the `other` element does not give.
void expect_effect_over(const std::string& other, const Settings& settings, Hardware hardware,
                        const char* format = "I420") {
  const VideoInfo info(format, 37, 23);
  const Clip clip{noise(info), smooth(info, 2, 0.5)};
  EXPECT_TRUE(is_filtered(results_of(describe(settings), hardware, clip), settings, clip));
  EXPECT_FALSE(is_filtered(results_of(other, hardware, clip), settings, clip))
      << describe(settings) << " cannot be told from " << other;
}

void expect_effect(const Settings& settings, Hardware hardware, const char* format = "I420") {
  expect_effect_over(bare_element(settings), settings, hardware, format);
}

TEST_P(Results, EveryFilterTakesEveryFormat) {
  for (const Settings& defaults : every_filter()) {
    Harness harness(bare_element(defaults), hardware());
    for (const VideoFormat& format : all_formats()) {
      for (const VideoInfo& info : {VideoInfo(format.name, 37, 23), VideoInfo(format.name, 1, 1)}) {
        const Picture input = noise(info);
        EXPECT_TRUE(is_filtered(harness.result_of(input), defaults, input));
      }
    }
  }
}

TEST_P(Results, EveryNumberHasItsEffect) {
  const std::vector<Settings> cases{
      MedianSettings{.radius = 2},
      MedianSettings{.radius_y = 3},
      MedianSettings{.percentile = 25},
      BoxBlurSettings{.radius = 4},
      BoxBlurSettings{.radius_y = 0},
      BlurSettings{.sigma = 0.7},
      BlurSettings{.sigma_y = 3},
      SobelSettings{.drawing = {.scale = 0.25}},
      SobelSettings{.drawing = {.threshold = 0.5}},
      EnhanceSettings{.passes = 1},
      EnhanceSettings{.stability = 0.1},
      EnhanceSettings{.threshold = 0.7},
      EnhanceSettings{.softness = 0.9},
      EnhanceSettings{.amount = 2},
      EnhanceSettings{.denoise = 0.1},
      SharpenSettings{.sigma = 3},
      SharpenSettings{.amount = 2},
      SharpenSettings{.threshold = 0.2},
      LinesSettings{.drawing = {.scale = 3}},
      LinesSettings{.drawing = {.threshold = 0.25}},
      LaplacianSettings{.sigma = 0.8},
      LaplacianSettings{.radius = 2},
      LaplacianSettings{.drawing = {.scale = 4}},
      LaplacianSettings{.drawing = {.scale = 2, .threshold = 0.05}},
      ConvolveSettings{.horizontal = lopsided_taps(5), .bias = -0.25},
      ConvolveSettings{.vertical = {0.5, 0.25, -0.125}, .normalize = false},
      LevelsSettings{.low = 20},
      LevelsSettings{.high = 80},
      LevelsSettings{.input_black = 0.25},
      LevelsSettings{.input_white = 0.75},
      LevelsSettings{.min_span = 400},
      LevelsSettings{.gamma = 2},
      LevelsSettings{.stability = 0.1},
      ClaheSettings{.clip_limit = 0},
      ClaheSettings{.tiles = 3},
      ClaheSettings{.tiles_y = 2},
      ClaheSettings{.stability = 0.1},
      CannySettings{.sigma = 0},
      BilateralSettings{.sigma = 0.7},
      BilateralSettings{.sigma_color = 0.5},
      BilateralSettings{.radius = 1},
  };
  for (const Settings& settings : cases) expect_effect(settings, hardware());
}

TEST_P(Results, PropertiesThatDependOnAnotherHaveTheirEffect) {
  const CannySettings canny{.low = 1, .high = 2.5, .sigma = 0};
  for (const CannySettings& settings :
       {CannySettings{.low = 2, .high = 2.5, .sigma = 0},
        {.low = 1, .high = 3.5, .sigma = 0},
        {.low = 1, .high = 2.5, .sigma = 0, .norm = GradientNorm::l1}}) {
    expect_effect_over(describe(canny), settings, hardware());
  }
  using enum ThresholdMethod;
  for (const ThresholdSettings& settings : {ThresholdSettings{.method = fixed, .level = 0.3},
                                            {.method = adaptive, .radius = 2},
                                            {.method = adaptive, .offset = -0.1},
                                            {.method = adaptive, .border = Border::inside},
                                            {.method = otsu, .invert = true}}) {
    expect_effect_over(describe(ThresholdSettings{.method = settings.method}), settings,
                       hardware());
  }
}

TEST_P(Results, EveryEnumValueHasItsEffect) {
  for (const FilterCases& cases : all_filters()) {
    if (cases.borders.size() == 1) continue;
    const Settings& usual = cases.typical.at(cases.shows_borders);
    for (const Border border : {Border::mirror, Border::wrap, Border::black}) {
      expect_effect_over(describe(usual), with_border(usual, border), hardware());
    }
  }
  // Within one sample of the frame, reflect is replicate.
  expect_effect(MedianSettings{.radius = 2, .border = Border::reflect}, hardware());
  expect_effect(BoxBlurSettings{.radius = 2, .border = Border::reflect}, hardware());
  expect_effect(BlurSettings{.border = Border::reflect}, hardware());
  expect_effect(BoxBlurSettings{.border = Border::inside}, hardware());
  expect_effect(SobelSettings{.gradient = Gradient::x}, hardware());
  expect_effect(SobelSettings{.gradient = Gradient::y}, hardware());
  for (const Direction direction : {Direction::horizontal, Direction::vertical, Direction::rising,
                                    Direction::falling, Direction::mean}) {
    expect_effect(LinesSettings{.direction = direction}, hardware());
  }
  expect_effect(LinesSettings{.polarity = Polarity::bright}, hardware());
  expect_effect(LinesSettings{.polarity = Polarity::dark}, hardware());
  expect_effect(LaplacianSettings{.output = LaplacianOutput::magnitude}, hardware());
  expect_effect(SobelSettings{.drawing = {.colormap = Colormap::brewer}}, hardware());
  expect_effect(LinesSettings{.drawing = {.colormap = Colormap::brewer}}, hardware());
  expect_effect(LaplacianSettings{.drawing = {.scale = 2, .colormap = Colormap::brewer}},
                hardware());
  expect_effect(SobelSettings{.drawing = {.colormap = Colormap::inferno}}, hardware());
  expect_effect(LevelsSettings{.colormap = Colormap::brewer}, hardware());
  expect_effect(LevelsSettings{.colormap = Colormap::inferno}, hardware());
  expect_effect(ThresholdSettings{.method = ThresholdMethod::adaptive}, hardware());
  expect_effect(GraySettings{LumaMatrix::bt709}, hardware(), "RGB");
  expect_effect(GraySettings{LumaMatrix::bt2020}, hardware(), "RGB");
}

TEST_P(Results, ComponentsCanBeChosen) {
  for (const Settings& defaults :
       Chain{MedianSettings{}, BoxBlurSettings{}, BlurSettings{}, BilateralSettings{},
             ConvolveSettings{.kernel = lopsided_kernel(3, 3)}}) {
    expect_effect(with_components(defaults, {.luma_only = true}), hardware(), "NV12");
    expect_effect(with_components(defaults, {.filter_alpha = true}), hardware(), "ARGB");
  }
  expect_effect(LevelsSettings{.luma_only = true}, hardware(), "NV12");
  expect_effect(SharpenSettings{.luma_only = false}, hardware(), "NV12");
  expect_effect(SharpenSettings{.filter_alpha = true}, hardware(), "ARGB");
}

TEST_P(Results, AnOpaqueFrameStaysOpaque) {
  Picture input = noise(VideoInfo("RGBA", 37, 23));
  const Plane opaque = all_max(input.info).components.at(Component::alpha);
  input.components.at(Component::alpha) = opaque;
  for (const Settings& defaults : every_filter()) {
    for (const Settings& settings : {defaults, with_components(defaults, {.filter_alpha = true})}) {
      const Picture output = Harness(describe(settings), hardware()).result_of(input);
      EXPECT_EQ(output.components.at(Component::alpha), opaque) << describe(settings);
    }
  }
}

TEST_P(Results, TheEndsOfEachRangeWork) {
  const std::vector<Settings> cases{
      MedianSettings{.radius = 127, .radius_y = 0, .percentile = 0},
      MedianSettings{.radius = 0, .radius_y = 127, .percentile = 100},
      BoxBlurSettings{.radius = 1024, .radius_y = 0},
      BoxBlurSettings{.radius = 0, .radius_y = 1024},
      BlurSettings{.sigma = 256, .sigma_y = 0},
      BlurSettings{.sigma = 0, .sigma_y = 256},
      SobelSettings{.drawing = {.scale = 0}},
      SobelSettings{.drawing = {.scale = 64, .threshold = 1}},
      EnhanceSettings{0, 0, 0, 0, 0, 0},
      EnhanceSettings{16, 0.99, 1, 1, 4, 1},
      SharpenSettings{.sigma = 0, .amount = 0},
      SharpenSettings{.sigma = 8, .amount = 8},
      SharpenSettings{.threshold = 1},
      LinesSettings{.drawing = {.scale = 0}},
      LinesSettings{.drawing = {.scale = 64, .threshold = 1}},
      LaplacianSettings{.sigma = 0.5, .radius = 0, .drawing = {.scale = 64}},
      LaplacianSettings{.sigma = 0.5, .radius = 64, .drawing = {.scale = 2, .threshold = 1}},
      LaplacianSettings{.sigma = 16, .drawing = {.scale = 0}},
      ConvolveSettings{.horizontal = lopsided_taps(255), .vertical = lopsided_taps(255, 1)},
      ConvolveSettings{.kernel = lopsided_kernel(31, 31)},
      ConvolveSettings{.horizontal = {1.5}, .normalize = false, .bias = -1},
      ConvolveSettings{.kernel = {{-1}}, .normalize = false, .bias = 1},
  };
  const Clip clip{smooth(VideoInfo("I420", 7, 5))};
  for (const Settings& settings : cases) {
    EXPECT_TRUE(is_filtered(results_of(describe(settings), hardware(), clip), settings, clip));
  }
}

std::vector<Property::Value> ends_and_choices(const Property& property) {
  if (const auto* number = std::get_if<Property::Number<int>>(&property.field))
    return {number->min, number->max};
  if (const auto* number = std::get_if<Property::Number<double>>(&property.field))
    return {number->min, number->max};
  if (const auto* number = std::get_if<Property::Number<unsigned>>(&property.field))
    return {number->min, number->max};
  if (std::holds_alternative<bool*>(property.field)) return {false, true};
  std::vector<Property::Value> values;
  if (const auto* enumerated = std::get_if<Property::Enumerated>(&property.field)) {
    for (const Choice& choice : enumerated->choices) values.emplace_back(choice.value);
  }
  return values;
}

TEST_P(Results, EachPropertyWorksAtItsEndsAndInEveryChoice) {
  const Clip clip = noise_clip(VideoInfo("A420", 7, 5), 2);
  for (Settings settings : every_filter()) {
    // Without normalize, its usual kernel would be too strong for any promise.
    if (auto* convolve = std::get_if<ConvolveSettings>(&settings))
      convolve->kernel = {{0.25, 0.5, 1}};
    for (const Property& property : properties_of(settings)) {
      const Property::Value initial = property.get();
      for (const Property::Value& value : ends_and_choices(property)) {
        property.set(value);
        EXPECT_TRUE(is_filtered(results_of(describe(settings), hardware(), clip), settings, clip));
        property.set(initial);
      }
    }
  }
}

TEST_P(Results, TheCapsGiveBlackAndWhite) {
  for (const Settings& settings :
       Chain{SobelSettings{}, BoxBlurSettings{.border = Border::black}}) {
    Harness harness(describe(settings), hardware());
    for (const char* format :
         {"I420", "UYVY", "P010_10LE", "P012_LE", "GRAY8", "GRAY16_LE", "RGB", "GBR_10LE"}) {
      for (const Range range : {Range::limited, Range::full}) {
        const Picture input = noise(VideoInfo(format, 21, 9, range));
        EXPECT_TRUE(is_filtered(harness.result_of(input), settings, input));
      }
    }
  }
}

TEST_P(Results, InterleavedFieldsAreFilteredApart) {
  for (const Settings& defaults : every_filter()) {
    for (const char* format : {"I420", "NV12", "RGB"}) {
      const Clip clip = noise_clip(VideoInfo(format, 21, 19, Range::usual, Scan::interlaced), 2);
      EXPECT_TRUE(is_filtered(results_of(describe(defaults), hardware(), clip), defaults, clip));
    }
  }
}

TEST_P(Results, FieldsMayHaveUnequalNumbersOfChromaRows) {
  for (const Settings& settings :
       Chain{MedianSettings{},
             SobelSettings{.drawing = {.scale = 0.25, .colormap = Colormap::brewer}}}) {
    Harness harness(describe(settings), hardware());
    for (const VideoFormat& format : all_formats()) {
      if (format.chroma_step_y == 1) continue;
      for (const int height : {2, 5, 6}) {
        const Picture input =
            noise(VideoInfo(format.name, 9, height, Range::usual, Scan::interlaced));
        EXPECT_TRUE(is_filtered(harness.result_of(input), settings, input));
      }
    }
  }
}

TEST_P(Results, InAMixedStreamEachFrameSaysWhetherItIsInterlaced) {
  const VideoInfo progressive("NV12", 22, 20);
  Harness harness("cumedian", hardware());
  harness.set_input_caps(caps_text(progressive) + ",interlace-mode=mixed");
  for (const Scan scan : {Scan::interlaced, Scan::progressive, Scan::interlaced}) {
    const Picture picture = noise(VideoInfo("NV12", 22, 20, Range::usual, scan));
    Buffer input = buffer_of(picture);
    if (scan == Scan::interlaced)
      GST_BUFFER_FLAG_SET(input.get(), GST_VIDEO_BUFFER_FLAG_INTERLACED);
    const Buffer output = harness.process(std::move(input));
    EXPECT_TRUE(is_filtered(picture_of(output, picture.info), MedianSettings{}, picture));
  }
}

TEST_P(Results, TheLongestSidesWork) {
  Harness harness("cumedian", hardware());
  for (const VideoInfo& info : {VideoInfo("GRAY8", 16384, 2), VideoInfo("GRAY8", 2, 16384)}) {
    const Picture input = noise(info);
    EXPECT_TRUE(is_filtered(harness.result_of(input), MedianSettings{}, input));
  }
}

TEST_P(Results, ALongerSideIsRefusedWithOneErrorThatSaysWhy) {
  const Picture usable = noise(VideoInfo("GRAY8", 8, 8));
  for (const VideoInfo& info : {VideoInfo("GRAY8", 16385, 2), VideoInfo("GRAY8", 2, 16385)}) {
    Harness harness("cumedian", hardware());
    harness.set_input(info);
    EXPECT_EQ(harness.push(buffer_of(usable)), GST_FLOW_NOT_NEGOTIATED);
    const std::vector<Complaint> errors = harness.take_errors();
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_TRUE(errors[0].mentions("at most 16384 pixels")) << errors[0].text;
    EXPECT_TRUE(is_filtered(harness.result_of(usable), MedianSettings{}, usable));
  }
}

TEST_P(Results, OnlyAskingAboutALongerSideIsNoError) {
  Harness harness("cumedian", hardware());
  const Owned<GstCaps> caps(gst_caps_from_string(caps_text(VideoInfo("GRAY8", 16385, 2)).c_str()));
  EXPECT_FALSE(gst_pad_peer_query_accept_caps(harness.get()->srcpad, caps.get()));
  EXPECT_TRUE(harness.take_errors().empty());
  const std::vector<Complaint> warnings = harness.take_warnings();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].mentions("at most 16384 pixels")) << warnings[0].text;
}

TEST_P(Results, CapsThatCannotBeFilteredAreRefused) {
  const VideoInfo usable("GRAY8", 8, 8);
  const std::vector<std::string> refused{
      caps_text(usable, "video/x-raw(format:Interlaced)") + ",interlace-mode=alternate",
      "video/x-raw,format=IYU1,width=8,height=8,framerate=25/1",
  };
  for (const std::string& caps : refused) {
    Harness harness("cumedian", hardware());
    harness.set_input_caps(caps);
    EXPECT_EQ(harness.push(buffer_of(noise(usable))), GST_FLOW_NOT_NEGOTIATED) << caps;
  }
}

TEST_P(Results, TheNumberOfThreadsChangesNothing) {
  const Clip clip = noise_clip(VideoInfo("I420", 404, 360), 1);
  const Clip expected = checked_cpu_result({BlurSettings{}}, clip);
  for (const char* threads : {"1", "3", "2147483647"}) {
    const Clip results = results_of(std::string("cublur n-threads=") + threads, hardware(), clip);
    EXPECT_TRUE(is_same(results, expected)) << threads << " threads";
  }
}

INSTANTIATE_TEST_SUITE_P(, Results, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
