// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

namespace cufilters::cpu {

/// Up to `most`, which 0 leaves open, and to the cores that the process's affinity and cgroups
/// allow. More would only repeat each other's margins, and each has its own working memory.
int useful_thread_count(int most);

}  // namespace cufilters::cpu
