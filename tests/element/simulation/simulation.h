// SPDX-License-Identifier: LGPL-2.1-or-later
// A GPU on the host that does all it is allowed to, to expose missing synchronisation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/plan/device.h"

namespace cufilters::test {

/// Nothing runs until the host waits. Then:
enum class Schedule {
  lazy,      // only what the wait depends on, so that a reader may come before its writer
  reversed,  // everything, latest first, so that a writer may overtake an earlier reader
};

enum class Operation { allocate, allocate_pinned, upload, launch, download, order, wait };

/// The state of the simulated machine. Any thread may use it.
class Simulation {
 public:
  struct Counts {
    int allocations = 0;
    int events = 0;
    int uploads = 0;
    int downloads = 0;
    std::size_t live_bytes = 0;
    std::size_t queued_tasks = 0;
  };

  struct Task;
  /// Null stands for work that is done.
  using Ticket = std::shared_ptr<Task>;

  /// Where memory lies: the number of a GPU, or this.
  static constexpr int kPinned = -1;

  static Simulation& get();

  // For the tests.
  void reset(Schedule schedule);
  Counts counts() const;
  /// From now on the operation throws, with kFailureText. A failed wait drops all queued work.
  void fail(std::optional<Operation> operation);
  /// Lets so many operations pass, and fails the next. If that is a wait, the device is lost, as
  /// after a kernel's crash: all others fail too, until fail() is called.
  void fail_after(int operations);
  /// Whether the operation that fail_after() chose has yet to come.
  bool failure_is_pending() const;
  static constexpr const char* kFailureText = "the simulated GPU has failed";
  /// What would be undefined on a real GPU.
  std::vector<std::string> misuses() const;
  /// Work that another library has queued, on the stream that Stream::follow_foreign knows as null.
  void queue_on_default_stream(std::function<void()> work);
  void finish_default_stream();

  // For the device.
  /// Counts the operation, or throws if it is to fail.
  void begin(Operation operation);
  void count_event();
  void report_misuse(const std::string& what);
  Allocation allocate(std::size_t bytes, int place);
  /// Whether the bytes lie in one live allocation at that place. If not, that is a misuse.
  bool check_memory(const std::uint8_t* data, std::size_t bytes, int place);

  Ticket queue(std::function<void()> work, Ticket after, Ticket also_after = nullptr);
  Ticket default_stream() const;
  bool is_done(const Ticket& ticket) const;
  void wait(const Ticket& ticket);

  /// Guards the tickets that streams and events keep.
  std::unique_lock<std::recursive_mutex> lock() const { return std::unique_lock(mutex_); }

 private:
  struct Block {
    std::size_t size;
    int place;
  };

  mutable std::recursive_mutex mutex_;
  Schedule schedule_ = Schedule::lazy;
  std::optional<Operation> failing_;
  int operations_to_failure_ = -1;
  bool lost_ = false;
  Counts counts_;
  std::vector<std::string> misuses_;
  std::map<const std::uint8_t*, Block> blocks_;
  std::vector<Ticket> queued_;  // oldest first
  Ticket default_stream_;
};

}  // namespace cufilters::test
