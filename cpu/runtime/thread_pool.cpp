// SPDX-License-Identifier: LGPL-2.1-or-later
// GLib's thread pool would allocate for each task, and put its threads to sleep between the passes
// of a frame.
#include "cpu/runtime/thread_pool.h"

#include <glib.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include <hwy/cache_control.h>

namespace cufilters::cpu {
namespace {

using Lock = std::unique_lock<std::mutex>;

/// How long a thread polls before it sleeps. This bridges the passes of a frame: eight threads copy
/// 4K NV12 in 0.51 ms, against 0.63 without polling. 300 µs gains little more.
constexpr std::chrono::microseconds kPatience{50};
/// A helper that has had nothing to do for this long ends.
constexpr std::chrono::seconds kLongestRest{15};

template <typename Condition>
bool poll(const Condition& holds) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!holds()) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    hwy::Pause();
  }
  return true;
}

/// The mutex is held only briefly, which is not worth a sleep.
void acquire(Lock& lock) {
  if (!poll([&] { return lock.try_lock(); })) lock.lock();
}

/// One call of run_in_parallel. It changes only under the pool's mutex.
struct Job {
  const Task& task;
  int count;
  int begun = 0;
  std::atomic<int> ended = 0;
  std::exception_ptr failure{};
  std::condition_variable all_ended{};
};

class Pool {
 public:
  static Pool& shared() {
    // Never freed: other threads may still be filtering while the process exits.
    static Pool* const pool = new Pool;
    // A child has none of the helpers, and one of them may have held the mutex.
    [[maybe_unused]] static const int registered =
        pthread_atfork(nullptr, nullptr, [] { std::construct_at(pool); });
    return *pool;
  }

  void run(Job& job) {
    Lock lock(mutex_);
    open_jobs_.push_back(&job);
    open_tasks_ += job.count;
    call_helpers(job.count - 1, lock);
    while (job.begun < job.count) run_next_task(job, lock);

    const auto has_ended = [&] { return job.ended == job.count; };
    lock.unlock();
    poll(has_ended);
    acquire(lock);
    job.all_ended.wait(lock, has_ended);
  }

 private:
  void call_helpers(int wanted, Lock& lock) {
    const int missing = std::min(wanted, open_tasks_ - 1 - polling_);
    const int woken = std::min(missing, sleeping_);
    for (int i = woken; i < missing && helpers_ < most_helpers_; ++i) start_helper();
    lock.unlock();  // or they would wake only to wait for it
    for (int i = 0; i < woken; ++i) work_posted_.notify_one();
    acquire(lock);
  }

  void start_helper() {
    const auto help = [](gpointer pool) -> gpointer {
      static_cast<Pool*>(pool)->help();
      return nullptr;
    };
    // If no thread can be started, the caller does the work.
    if (GThread* thread = g_thread_try_new("cufilters", help, this, nullptr)) {
      g_thread_unref(thread);
      ++helpers_;
    }
  }

  void help() {
    Lock lock(mutex_);
    while (open_tasks_ > 0 || wait_for_work(lock)) run_next_task(*open_jobs_.front(), lock);
    --helpers_;
  }

  bool wait_for_work(Lock& lock) {
    const auto has_work = [this] { return open_tasks_ > 0; };
    ++polling_;
    lock.unlock();
    if (!poll([&] { return has_work() && lock.try_lock(); })) acquire(lock);
    --polling_;

    ++sleeping_;
    const bool found = work_posted_.wait_for(lock, kLongestRest, has_work);
    --sleeping_;
    return found;
  }

  void run_next_task(Job& job, Lock& lock) {
    const int index = job.begun++;
    --open_tasks_;
    if (job.begun == job.count) std::erase(open_jobs_, &job);
    lock.unlock();
    std::exception_ptr failure = attempt(job.task, index);
    acquire(lock);
    if (!job.failure) job.failure = std::move(failure);
    if (++job.ended == job.count) job.all_ended.notify_one();
  }

  static std::exception_ptr attempt(const Task& task, int index) noexcept {
    try {
      task(index);
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  }

  std::mutex mutex_;
  std::condition_variable work_posted_;
  std::vector<Job*> open_jobs_;  // with tasks that nobody has begun, the oldest first
  std::atomic<int> open_tasks_ = 0;
  int most_helpers_ = static_cast<int>(g_get_num_processors());
  int helpers_ = 0;
  int polling_ = 0;
  int sleeping_ = 0;
};

}  // namespace

void run_in_parallel(int count, const Task& task) {
  if (count == 1) return task(0);
  Job job{task, count};
  Pool::shared().run(job);
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace cufilters::cpu
