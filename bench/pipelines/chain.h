// SPDX-License-Identifier: LGPL-2.1-or-later
// The filters that the pipeline rows run.
#pragma once

#include <string>
#include <vector>

#include "tests/support/settings.h"

namespace cufilters::bench {

constexpr const char* kChainFormat = "NV12";

inline std::vector<test::Settings> chain_filters() {
  return {MedianSettings{}, BlurSettings{}, EnhanceSettings{}, SobelSettings{}};
}

/// As gst-launch takes it.
inline std::string chain_on(const std::string& backend) {
  std::string elements;
  for (const test::Settings& filter : chain_filters()) {
    elements += (elements.empty() ? "" : " ! ") + test::describe(filter) + " backend=" + backend;
  }
  return elements;
}

}  // namespace cufilters::bench
