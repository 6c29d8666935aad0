// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>

namespace cufilters::bench {

/// A running script, which answers each line with a line. peer_protocol.py is the other end.
class Conversation {
 public:
  Conversation(std::string python, std::string script);
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;
  /// Waits for the script, which ends when its input does.
  ~Conversation();

  void say(const std::string& line);
  std::string listen();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  pid_t process_ = 0;
  File questions_{nullptr, std::fclose};
  File answers_{nullptr, std::fclose};
};

}  // namespace cufilters::bench
