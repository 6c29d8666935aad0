// SPDX-License-Identifier: LGPL-2.1-or-later
// Keeps the leaks of other libraries out of LeakSanitizer's reports.
#include <sanitizer/lsan_interface.h>

#include <cstddef>

namespace {

bool libraries_have_started = false;

[[gnu::constructor]] void note_start_of_program() {
  libraries_have_started = true;
}

}  // namespace

// Fontconfig hides its pointers as offsets, and glibc's newlocale drops its copy of LOCPATH.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libfontconfig.so\nleak:argz_add_sep\n";
}

// GLib makes a table of quarks as it is loaded, and drops it on purpose when it outgrows it. No
// suppression can name that, since its stack ends at g_malloc.
extern "C" void __sanitizer_malloc_hook(const void* memory, std::size_t /*bytes*/) {
  if (!libraries_have_started) __lsan_ignore_object(memory);
}

// Mesa's driver does not free what its globals hold when it is unloaded, so it stays loaded.
extern "C" int dlclose(void* /*library*/) {
  return 0;
}
