// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/needs.h"

namespace cufilters {

struct Copy {
  static Needs needs() { return {}; }
};

struct Fill {
  int value;

  static Needs needs() { return {}; }
};

}  // namespace cufilters
