// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <optional>
#include <string>

#include "core/regions/mask.h"
#include "gst/regions/detection.h"

namespace cufilters::gst {

/// Fills `mask`, or says what is wrong with the segment.
std::optional<std::string> read_mask(const Segment& segment, Mask& mask);

}  // namespace cufilters::gst
