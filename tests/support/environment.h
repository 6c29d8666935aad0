// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace cufilters::test {

/// Throws if the variable holds something other than a number.
inline int number_from_environment(const char* name, int fallback) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): only read
  if (text == nullptr || *text == '\0') return fallback;
  try {
    return std::stoi(text);
  } catch (const std::logic_error&) {
    throw std::invalid_argument(std::string(name) + " takes a number, not '" + text + "'");
  }
}

}  // namespace cufilters::test
