// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>
#include <vector>

#include "core/frame/format.h"

namespace cufilters {

/// For each gray level, a colour component of ColorBrewer's RdYlBu (by Cynthia Brewer), from blue
/// at the format's black to red at its white.
std::vector<std::uint16_t> brewer_table(Component component, const Format& format);

}  // namespace cufilters
