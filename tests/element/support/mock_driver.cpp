// SPDX-License-Identifier: LGPL-2.1-or-later
// A libcuda.so.1 that can only say which version of CUDA it supports: MOCK_DRIVER_VERSION.
#include <cstdlib>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): the name is the driver's.
extern "C" int cuDriverGetVersion(int* version) {
  const char* text = std::getenv("MOCK_DRIVER_VERSION");
  *version = text != nullptr ? std::stoi(text) : 0;
  return 0;
}
