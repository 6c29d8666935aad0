// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/team.h"

#include <glib.h>

#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>

namespace cufilters::cpu {

/// Where a team's tasks are posted. A helper may arrive after they are done, or after the team is
/// gone, so the board keeps itself alive while any helper is on its way.
class Team::Board : public std::enable_shared_from_this<Board> {
 public:
  void run(int count, const Task& task) {
    std::unique_lock lock(mutex_);
    task_ = &task;
    count_ = count;
    begun_ = 0;
    ended_ = 0;
    call_helpers(count - 1);
    work(lock);
    all_ended_.wait(lock, [this] { return ended_ == count_; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  static GThreadPool* pool() {
    // Never freed: other threads may still be filtering while the process exits.
    static GThreadPool* const shared =
        g_thread_pool_new([](gpointer board, gpointer) { static_cast<Board*>(board)->help(); },
                          nullptr, static_cast<gint>(g_get_num_processors()), FALSE, nullptr);
    return shared;
  }

  void call_helpers(int wanted) {
    for (; helpers_ < wanted; ++helpers_) {
      self_ = shared_from_this();
      // If no thread can be started the call stays queued, and the caller does the work.
      g_thread_pool_push(pool(), this, nullptr);
    }
  }

  void help() {
    std::shared_ptr<Board> last_reference;  // outlives the lock
    std::unique_lock lock(mutex_);
    work(lock);
    if (--helpers_ == 0) last_reference = std::move(self_);
  }

  void work(std::unique_lock<std::mutex>& lock) {
    while (begun_ < count_) {
      const int index = begun_++;
      lock.unlock();
      std::exception_ptr failure = attempt(index);
      lock.lock();
      if (!failure_) failure_ = std::move(failure);
      if (++ended_ == count_) all_ended_.notify_one();
    }
  }

  std::exception_ptr attempt(int index) const noexcept {
    try {
      (*task_)(index);
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  }

  std::mutex mutex_;
  std::condition_variable all_ended_;
  const Task* task_ = nullptr;
  int count_ = 0;
  int begun_ = 0;
  int ended_ = 0;
  std::exception_ptr failure_;
  int helpers_ = 0;  // called, and not yet gone
  std::shared_ptr<Board> self_;
};

Team::Team() : board_(std::make_shared<Board>()) {}

void Team::run(int count, const Task& task) {
  board_->run(count, task);
}

}  // namespace cufilters::cpu
