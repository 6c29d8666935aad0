// SPDX-License-Identifier: LGPL-2.1-or-later
#include "filters/list.h"

namespace cufilters {

const std::vector<Filter>& filter_list() {
#define FILTER_OF(Settings) filter_of<Settings>(),
  static const std::vector<Filter> filters{CUFILTERS_FOR_EACH_FILTER(FILTER_OF)};
  return filters;
}

}  // namespace cufilters
