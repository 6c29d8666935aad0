// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

namespace cufilters::cpu {

/// The cores in the process's affinity mask, capped by the CPU quota of its cgroups. At least 1.
int usable_cores();

}  // namespace cufilters::cpu
