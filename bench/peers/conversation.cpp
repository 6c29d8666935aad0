// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/peers/conversation.h"

#include <glib.h>
#include <sys/wait.h>

#include <array>
#include <stdexcept>

namespace cufilters::bench {

Conversation::Conversation(std::string python, std::string script) {
  std::array<char*, 3> words{python.data(), script.data(), nullptr};
  g_autoptr(GError) error = nullptr;
  int input = -1;
  int output = -1;
  if (!g_spawn_async_with_pipes(nullptr, words.data(), nullptr,
                                GSpawnFlags(G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD),
                                nullptr, nullptr, &process_, &input, &output, nullptr, &error)) {
    throw std::runtime_error(error->message);
  }
  questions_.reset(fdopen(input, "w"));
  answers_.reset(fdopen(output, "r"));
}

Conversation::~Conversation() {
  questions_.reset();
  waitpid(process_, nullptr, 0);
}

void Conversation::say(const std::string& line) {
  if (std::fputs((line + '\n').c_str(), questions_.get()) == EOF ||
      std::fflush(questions_.get()) == EOF) {
    throw std::runtime_error("its script does not listen");
  }
}

std::string Conversation::listen() {
  std::string line;
  for (int letter = 0; (letter = std::fgetc(answers_.get())) != '\n';) {
    if (letter == EOF) throw std::runtime_error("its script has ended");
    line += static_cast<char>(letter);
  }
  return line;
}

}  // namespace cufilters::bench
