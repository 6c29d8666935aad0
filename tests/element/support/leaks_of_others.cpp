// SPDX-License-Identifier: LGPL-2.1-or-later
// Keeps two leaks of other libraries out of LeakSanitizer's reports. A suppression can name
// neither: the stack of one ends at g_malloc, and that of the other in a library that is gone.
#include <sanitizer/lsan_interface.h>

#include <cstddef>

namespace {

bool libraries_have_started = false;

[[gnu::constructor]] void note_start_of_program() {
  libraries_have_started = true;
}

}  // namespace

// GLib makes a table of quarks as it is loaded, and drops it on purpose when it outgrows it.
extern "C" void __sanitizer_malloc_hook(const void* memory, std::size_t /*bytes*/) {
  if (!libraries_have_started) __lsan_ignore_object(memory);
}

// Mesa's driver does not free what its globals hold when it is unloaded, so it stays loaded.
extern "C" int dlclose(void* /*library*/) {
  return 0;
}
