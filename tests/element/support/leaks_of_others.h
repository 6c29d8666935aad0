// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace cufilters::test {

/// For a call that makes a new list of GStreamer's log functions. The next such call drops that
/// list on purpose, since other threads may be reading it, and LeakSanitizer is not to report that.
template <typename Call>
void changing_log_functions(Call call) {
#ifdef __SANITIZE_ADDRESS__
  const __lsan::ScopedDisabler unwatched;
#endif
  call();
}

}  // namespace cufilters::test
