// SPDX-License-Identifier: LGPL-2.1-or-later
// A wrong result has no speed worth printing. The checks throw the first fault.
#pragma once

#include "bench/inputs.h"
#include "bench/rows.h"

namespace cufilters::bench {

/// The CPU back end's result.
test::Bytes filter_on_cpu(const Row& row, const Input& input);

/// On a picture small enough for the definition to be quick.
void check_against_definition(const Row& row, test::Runner& runner);

void check_against_cpu(const Row& row, const Input& input, const test::Bytes& output);

}  // namespace cufilters::bench
