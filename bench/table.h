// SPDX-License-Identifier: LGPL-2.1-or-later
// The lines of the Markdown table.
#pragma once

#include <string>

#include "bench/bench.h"

namespace cufilters::bench {

std::string table_head(const std::string& title);
std::string table_line(const Row& row, const Measurement& measurement);
std::string failed_table_line(const Row& row);

}  // namespace cufilters::bench
