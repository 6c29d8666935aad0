// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/filters/filter.h"

namespace cufilters::test {

const std::vector<FilterCases>& all_filters() {
#define CASES_OF(Filter) cases_of<Filter>(),
  static const std::vector<FilterCases> filters{CUFILTERS_FOR_EACH_FILTER(CASES_OF)};
  return filters;
}

}  // namespace cufilters::test
