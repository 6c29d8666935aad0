// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/cores.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

namespace cufilters::cpu {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kUnlimited = std::numeric_limits<int>::max();

std::int64_t cores_in_affinity_mask() {
  cpu_set_t mask;
  // The calling thread may be pinned more narrowly than the process.
  if (sched_getaffinity(getpid(), sizeof(mask), &mask) == 0) return CPU_COUNT(&mask);
  return std::thread::hardware_concurrency();
}

/// A missing file, version 2's "max" and version 1's -1 all leave no positive quota.
std::int64_t quota_of(const fs::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (std::ifstream limits{group / "cpu.max"}) {
    limits >> quota >> period;
  } else {
    std::ifstream{group / "cpu.cfs_quota_us"} >> quota;
    std::ifstream{group / "cpu.cfs_period_us"} >> period;
  }
  return quota > 0 && period > 0 ? (quota + period - 1) / period : kUnlimited;
}

/// A group is also bound by every group above it.
std::int64_t tightest_quota(fs::path directory, const fs::path& group) {
  std::int64_t cores = quota_of(directory);
  for (const fs::path& name : group.relative_path()) {
    directory /= name;
    cores = std::min(cores, quota_of(directory));
  }
  return cores;
}

std::int64_t cores_in_quota() {
  const fs::path mounts = "/sys/fs/cgroup";
  std::int64_t cores = kUnlimited;
  std::ifstream memberships{"/proc/self/cgroup"};
  std::string id;
  std::string controllers;  // names the mount in version 1, and is empty in version 2
  std::string group;
  while (std::getline(memberships, id, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, group)) {
    cores = std::min(cores, tightest_quota(mounts / controllers, group));
  }
  return cores;
}

}  // namespace

int useful_thread_count(int most) {
  const auto cores =
      std::max(1, static_cast<int>(std::min(cores_in_affinity_mask(), cores_in_quota())));
  return most > 0 ? std::min(most, cores) : cores;
}

}  // namespace cufilters::cpu
