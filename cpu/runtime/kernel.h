// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/ops/pass.h"
#include "cpu/runtime/driver.h"

namespace cufilters::cpu {

/// The op's file in cpu/ops specialises this, or the plugin does not link.
template <typename Op>
void run(const Op& op, const Pass& pass, Driver& driver);

}  // namespace cufilters::cpu

/// Makes run() call `function` in the best instruction set that Highway reports. It goes at the end
/// of a file that hwy/foreach_target.h reads once for each, under `#if HWY_ONCE`.
#define CUFILTERS_DISPATCH(Op, function)                     \
  namespace cufilters::cpu {                                 \
  HWY_EXPORT(function);                                      \
  template <>                                                \
  void run(const Op& op, const Pass& pass, Driver& driver) { \
    HWY_DYNAMIC_DISPATCH(function)(op, pass, driver);        \
  }                                                          \
  }
