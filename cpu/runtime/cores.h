// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

namespace cufilters::cpu {

/// The cores in the process's affinity mask, capped by the CPU quota of its cgroups. At least 1.
int usable_cores();

/// The threads that are worth having, of at most `wanted`; 0 sets no limit. More than the cores
/// would only repeat each other's margins, and each has its own working memory.
int useful_thread_count(int wanted);

}  // namespace cufilters::cpu
