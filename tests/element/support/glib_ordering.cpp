// SPDX-License-Identifier: LGPL-2.1-or-later
// Tells ThreadSanitizer of the order that GLib's locks and thread pools make. They are built on
// futexes, in a library that is not instrumented, so each access under them would seem a race.
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

// The library's own function of that name, which those below hide.
#define REAL(name) (reinterpret_cast<decltype(&name)>(next<&name>(#name)))

namespace {

template <auto Function>
void* next(const char* name) {
  static void* const address = dlsym(RTLD_NEXT, name);
  return address;
}

struct PoolWork {
  GFunc function;
  gpointer argument;
};

void run_pushed_task(gpointer task, gpointer pool_work) {
  __tsan_acquire(task);
  const auto* work = static_cast<const PoolWork*>(pool_work);
  work->function(task, work->argument);
}

}  // namespace

// GStreamer's reference counts stay unseen, so its every free() and memcpy() would seem a race too.
// And it takes its own state and stream locks in either order, in playbin and when pads are
// relinked. NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __tsan_default_options() {
  return "ignore_interceptors_accesses=1:detect_deadlocks=0";
}

GThreadPool* g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError** error) {
  // Never freed: a pool's threads may outlive it.
  auto* work = new PoolWork{func, user_data};
  return REAL(g_thread_pool_new)(run_pushed_task, work, max_threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool* pool, gpointer data, GError** error) {
  __tsan_release(data);
  return REAL(g_thread_pool_push)(pool, data, error);
}

void g_mutex_lock(GMutex* mutex) {
  REAL(g_mutex_lock)(mutex);
  __tsan_acquire(mutex);
}

gboolean g_mutex_trylock(GMutex* mutex) {
  const gboolean locked = REAL(g_mutex_trylock)(mutex);
  if (locked) __tsan_acquire(mutex);
  return locked;
}

void g_mutex_unlock(GMutex* mutex) {
  __tsan_release(mutex);
  REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond* cond, GMutex* mutex) {
  __tsan_release(mutex);
  REAL(g_cond_wait)(cond, mutex);
  __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond* cond, GMutex* mutex, gint64 end_time) {
  __tsan_release(mutex);
  const gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
  __tsan_acquire(mutex);
  return signalled;
}
