// SPDX-License-Identifier: LGPL-2.1-or-later
// Where a component lies in a pixel of AYUV or ARGB, which GStreamer unpacks every format to.
#pragma once

#include "core/frame/format.h"

namespace cufilters::test {

inline int unpacked_channel(Component component) {
  using enum Component;
  if (component == luma || component == red) return 1;
  if (component == cb || component == green) return 2;
  return component == cr || component == blue ? 3 : 0;
}

}  // namespace cufilters::test
