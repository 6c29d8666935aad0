// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <string>

namespace cufilters::bench {

/// Runs a command line, without a shell, and returns what it printed. Throws if it fails.
std::string output_of(const std::string& command);

}  // namespace cufilters::bench
