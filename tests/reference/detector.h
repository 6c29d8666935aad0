// SPDX-License-Identifier: LGPL-2.1-or-later
// The rules shared by the filters that draw a response to luma.
#pragma once

#include "filters/list.h"
#include "tests/reference/expectation.h"
#include "tests/reference/linear.h"

namespace cufilters::test {

Signal extended_luma(const Picture& picture, int margin, Border border);

struct Drawing {
  double scale;
  double threshold;
  Colormap colormap;
  bool exact = false;
  bool with_sign = false;
};

Expectation draw_response(const Picture& picture, const Signal& response, const Drawing& drawing);

}  // namespace cufilters::test
