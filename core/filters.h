// SPDX-License-Identifier: LGPL-2.1-or-later
// Each filter's settings, and the plan that they make for a format. docs/elements.md defines
// what the settings mean; the initial values here are the elements' defaults.
#pragma once

#include "core/border.h"
#include "core/format.h"
#include "core/plan.h"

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

enum class Gradient { magnitude, x, y };

struct SobelSettings {
  Gradient gradient = Gradient::magnitude;
  double scale = 1;
  double threshold = 0;
  Border border = Border::replicate;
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
Plan make_plan(const SobelSettings& settings, const Format& format);
Plan make_plan(const EnhanceSettings& settings, const Format& format);

}  // namespace cufilters
