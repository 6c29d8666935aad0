// SPDX-License-Identifier: LGPL-2.1-or-later
// Each filter's settings, and the plan that they make for a format. docs/elements.md defines
// what the settings mean; the initial values here are the elements' defaults.
#pragma once

#include <string>

#include "core/frame/border.h"
#include "core/frame/format.h"
#include "core/plan/plan.h"

namespace cufilters {

/// As a vertical size: the same as the horizontal one.
constexpr int kAsHorizontal = -1;

struct ComponentChoice {
  bool luma_only = false;
  bool filter_alpha = false;
};

struct MedianSettings : ComponentChoice {
  int radius = 1;
  int radius_y = kAsHorizontal;
  double percentile = 50;
  Border border = Border::replicate;
};

struct BoxBlurSettings : ComponentChoice {
  int radius = 1;
  int radius_y = kAsHorizontal;
  Border border = Border::replicate;
};

struct BlurSettings : ComponentChoice {
  double sigma = 1.5;
  double sigma_y = kAsHorizontal;
  Border border = Border::replicate;
};

/// The strings are as people type them; core/text/kernel_text.h reads them. An empty one is unset.
struct ConvolveSettings : ComponentChoice {
  std::string horizontal;
  std::string vertical;
  std::string kernel;
  bool kernel_set_last = false;  // decides when both kinds are set
  bool normalize = true;
  double bias = 0;
  Border border = Border::replicate;
};

struct SharpenSettings {
  bool luma_only = true;
  bool filter_alpha = false;
  double sigma = 1;
  double amount = 0.5;
  double threshold = 0;
  Border border = Border::replicate;
};

enum class Colormap { gray, brewer };
enum class Gradient { magnitude, x, y };

struct SobelSettings {
  Gradient gradient = Gradient::magnitude;
  double scale = 1;
  double threshold = 0;
  Colormap colormap = Colormap::gray;
  Border border = Border::replicate;
};

enum class Polarity { bright, dark, both };

struct LinesSettings {
  Direction direction = Direction::all;
  Polarity polarity = Polarity::both;
  double scale = 1;
  double threshold = 0;
  Colormap colormap = Colormap::gray;
  Border border = Border::replicate;
};

enum class LaplacianOutput { with_sign, magnitude };

struct LaplacianSettings {
  static constexpr int kFromSigma = -1;

  double sigma = 1.4;
  int radius = kFromSigma;
  LaplacianOutput output = LaplacianOutput::with_sign;
  double scale = 2;
  double threshold = 0;
  Colormap colormap = Colormap::gray;
  Border border = Border::replicate;
};

enum class LumaMatrix { bt601, bt709, bt2020 };

struct GraySettings {
  LumaMatrix matrix = LumaMatrix::bt601;
};

struct EnhanceSettings {
  int passes = 8;
  double stability = 0.8;
  double threshold = 0.2;
  double softness = 0.2;
  double amount = 0.3;
  double denoise = 1;
  Border border = Border::replicate;
};

Plan make_plan(const MedianSettings& settings, const Format& format);
Plan make_plan(const BoxBlurSettings& settings, const Format& format);
Plan make_plan(const BlurSettings& settings, const Format& format);
/// Throws std::invalid_argument, with the property's name, if a string cannot be read.
Plan make_plan(const ConvolveSettings& settings, const Format& format);
/// Whether `normalize` divides by a sum that seems to be the rounding error of one of 0.
bool amplifies_rounding(const ConvolveSettings& settings);
Plan make_plan(const SharpenSettings& settings, const Format& format);
Plan make_plan(const SobelSettings& settings, const Format& format);
Plan make_plan(const LinesSettings& settings, const Format& format);
Plan make_plan(const LaplacianSettings& settings, const Format& format);
Plan make_plan(const EnhanceSettings& settings, const Format& format);
/// `output` is `format`, or a gray format of the same size.
Plan make_plan(const GraySettings& settings, const Format& format, const Format& output);

/// Copies every plane.
Plan copy_plan(const Format& format);

}  // namespace cufilters
