// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/soak/footprint.h"

#include <gst/gst.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "tests/support/poll.h"

namespace cufilters::test {
namespace {

constexpr const char* kThreads = "/proc/self/task";
/// Nothing can join the threads of a pool, so their end is polled for.
constexpr std::chrono::milliseconds kThreadPoll{10};

struct Figure {
  const char* name;
  std::int64_t Footprint::*value;
  /// Nothing if the figure is only shown.
  std::optional<std::int64_t> allowance;
};

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
// A sanitizer holds freed memory back, and looks for leaks itself.
constexpr std::optional<std::int64_t> kHeapAllowance;
constexpr std::optional<std::int64_t> kResidentAllowance;
#else
// The free lists of malloc, GLib and the CUDA driver keep what their busiest moment needed.
constexpr std::optional<std::int64_t> kHeapAllowance = 512 << 10;
constexpr std::optional<std::int64_t> kResidentAllowance = 8 << 20;
#endif

constexpr std::array kFigures{
    Figure{"heap bytes", &Footprint::heap_bytes, kHeapAllowance},
    Figure{"resident bytes", &Footprint::resident_bytes, kResidentAllowance},
    Figure{"device bytes", &Footprint::device_bytes, 0}, Figure{"threads", &Footprint::threads, 0},
    Figure{"descriptors", &Footprint::descriptors, 0}};

std::int64_t entries_in(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

std::int64_t resident_bytes() {
  malloc_trim(0);
  std::int64_t all_pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

/// GStreamer names each after its pad, as in "queue0:src".
bool has_streaming_threads() {
  return std::ranges::any_of(std::filesystem::directory_iterator(kThreads), [](const auto& thread) {
    std::string name;
    std::ifstream(thread.path() / "comm") >> name;
    return name.find(':') != std::string::npos;
  });
}

}  // namespace

Footprint measure_footprint(const SharedGpu& gpu) {
  g_thread_pool_set_max_unused_threads(0);
  gst_task_cleanup_all();
  poll_until(kThreadPoll, [] { return !has_streaming_threads(); });
  // This takes host memory too, which the other figures must include.
  const std::int64_t device_bytes = gpu.context != nullptr ? device_bytes_in_use(gpu) : 0;
  const struct mallinfo2 heap = mallinfo2();
  return {.heap_bytes = static_cast<std::int64_t>(heap.uordblks + heap.hblkhd),
          .resident_bytes = resident_bytes(),
          .device_bytes = device_bytes,
          .threads = entries_in(kThreads),
          .descriptors = entries_in("/proc/self/fd")};
}

bool footprint_is_back_at(const Footprint& warm, const SharedGpu& gpu) {
  Footprint now{};
  // The plugin's helper threads end only after a rest.
  poll_until(kThreadPoll, [&] {
    now = measure_footprint(gpu);
    return now.threads <= warm.threads;
  });
  bool is_back = true;
  std::printf("%-15s %14s %14s %10s %10s\n", "", "after warm-up", "at the end", "growth",
              "allowed");
  for (const auto& [name, value, allowance] : kFigures) {
    const std::int64_t growth = now.*value - warm.*value;
    const bool too_much = allowance && growth > *allowance;
    std::printf("%-15s %14" PRId64 " %14" PRId64 " %10" PRId64 " %10s%s\n", name, warm.*value,
                now.*value, growth, allowance ? std::to_string(*allowance).c_str() : "any",
                too_much ? "  FAILED" : "");
    is_back = is_back && !too_much;
  }
  return is_back;
}

}  // namespace cufilters::test
