// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdlib>
#include <string>

namespace cufilters::test {

/// Throws if the variable holds something other than a number.
inline int number_from_environment(const char* name, int fallback) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): only read
  return text == nullptr || *text == '\0' ? fallback : std::stoi(text);
}

}  // namespace cufilters::test
