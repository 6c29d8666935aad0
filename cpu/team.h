// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <functional>
#include <memory>

namespace cufilters::cpu {

/// The calling thread, with helpers borrowed from one pool that all teams of the process share.
/// The caller takes whatever tasks no helper has begun, so a busy pool never holds it up.
class Team {
 public:
  using Task = std::function<void(int index)>;

  Team();

  /// Runs task(0) to task(count - 1) on at most `count` threads, and returns when all have ended.
  /// Rethrows the first exception of any of them. Call it from one thread at a time.
  void run(int count, const Task& task);

 private:
  class Board;

  std::shared_ptr<Board> board_;
};

}  // namespace cufilters::cpu
