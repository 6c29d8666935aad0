// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/simulation/simulation.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <stdexcept>
#include <utility>

#include "tests/element/support/heap_count.h"

namespace cufilters::test {

struct Simulation::Task {
  std::function<void()> work;
  std::vector<Ticket> after;
  bool done = false;
};

namespace {

using Ticket = Simulation::Ticket;

constexpr std::align_val_t kAlignment{256};

/// Runs the task, after what it depends on and nothing else.
void run(const Ticket& goal) {
  std::vector<Ticket> path{goal};
  while (!path.empty()) {
    const Ticket task = path.back();
    if (task && !task->after.empty()) {
      path.push_back(std::move(task->after.back()));
      task->after.pop_back();
      continue;
    }
    path.pop_back();
    if (!task || std::exchange(task->done, true)) continue;
    if (const auto work = std::exchange(task->work, nullptr)) work();
  }
}

}  // namespace

Simulation& Simulation::get() {
  static Simulation simulation;
  return simulation;
}

void Simulation::reset(Schedule schedule) {
  const auto held = lock();
  schedule_ = schedule;
  fail(std::nullopt);
  counts_ = {};
  misuses_.clear();
  queued_.clear();
  default_stream_.reset();
}

Simulation::Counts Simulation::counts() const {
  const auto held = lock();
  Counts counts = counts_;
  for (const auto& [data, block] : blocks_) counts.live_bytes += block.size;
  counts.queued_tasks = queued_.size();
  return counts;
}

void Simulation::fail(std::optional<Operation> operation) {
  const auto held = lock();
  failing_ = operation;
  operations_to_failure_ = -1;
  lost_ = false;
}

void Simulation::fail_after(int operations) {
  const auto held = lock();
  operations_to_failure_ = operations;
}

bool Simulation::failure_is_pending() const {
  const auto held = lock();
  return operations_to_failure_ >= 0;
}

std::vector<std::string> Simulation::misuses() const {
  const auto held = lock();
  return misuses_;
}

void Simulation::queue_on_default_stream(std::function<void()> work) {
  const auto held = lock();
  default_stream_ = queue(std::move(work), default_stream_);
}

void Simulation::finish_default_stream() {
  wait(default_stream());
}

void Simulation::begin(Operation operation) {
  const auto held = lock();
  const bool chosen = operations_to_failure_ >= 0 && operations_to_failure_-- == 0;
  if (chosen || lost_ || failing_ == operation) {
    if (operation == Operation::wait) {
      lost_ = true;
      queued_.clear();
    }
    throw std::runtime_error(kFailureText);
  }
  if (operation == Operation::upload) ++counts_.uploads;
  if (operation == Operation::download) ++counts_.downloads;
}

void Simulation::count_event() {
  const auto held = lock();
  ++counts_.events;
}

void Simulation::report_misuse(const std::string& what) {
  const auto held = lock();
  misuses_.push_back(what);
}

Allocation Simulation::allocate(std::size_t bytes, int place) {
  const auto held = lock();
  begin(place == kPinned ? Operation::allocate_pinned : Operation::allocate);
  auto* data = static_cast<std::uint8_t*>(::operator new(bytes, kAlignment));
  Allocation block(data, [this](std::uint8_t* freed) {
    const auto held_again = lock();
    blocks_.erase(freed);
    ::operator delete(freed, kAlignment);
  });
  std::memset(data, 0, bytes);
  blocks_.emplace(data, Block{bytes, place});
  ++counts_.allocations;
  return block;
}

bool Simulation::check_memory(const std::uint8_t* data, std::size_t bytes, int place) {
  const auto held = lock();
  if (const auto next = blocks_.upper_bound(data); next != blocks_.begin()) {
    const auto& [start, block] = *std::prev(next);
    if (block.place == place && data + bytes <= start + block.size) return true;
  }
  report_misuse("the GPU was given memory that is freed, too short or not its own");
  return false;
}

Ticket Simulation::queue(std::function<void()> work, Ticket after, Ticket also_after) {
  const auto held = lock();
  return queued_.emplace_back(
      std::make_shared<Task>(Task{std::move(work), {std::move(after), std::move(also_after)}}));
}

Ticket Simulation::default_stream() const {
  const auto held = lock();
  return default_stream_;
}

bool Simulation::is_done(const Ticket& ticket) const {
  const auto held = lock();
  return !ticket || ticket->done;
}

void Simulation::wait(const Ticket& ticket) {
  const auto held = lock();
  begin(Operation::wait);
  const Uncounted bookkeeping;
  if (is_done(ticket)) return;
  if (schedule_ == Schedule::reversed) std::for_each(queued_.rbegin(), queued_.rend(), run);
  run(ticket);
  std::erase_if(queued_, [](const Ticket& task) { return task->done; });
}

}  // namespace cufilters::test
