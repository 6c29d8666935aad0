// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>

#include "filters/common/filter.h"

namespace cufilters {

enum class DenoiseQuality { fast, normal, best };

struct DenoiseSettings {
  static constexpr ElementNames kNames{"cudenoise", "GstCuDenoise", "Video denoiser",
                                       "Measures the noise, and removes it along the motion"};
  static constexpr std::array kReadings{"noise-level"};

  double strength = 1;
  double chroma_strength = 1;
  double noise_level = -1;
  bool temporal = true;
  DenoiseQuality quality = DenoiseQuality::normal;

  Properties properties();
  Plan plan(const Format& format) const;
};

}  // namespace cufilters
