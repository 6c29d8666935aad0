// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "core/plan/plan.h"

namespace cufilters {

/// Makes a plan for planar twins read and write frames as they are stored.
Plan repacked(Plan plan, const Format& output);

}  // namespace cufilters
