// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "tests/element/support/owned.h"
#include "tests/support/dice.h"

namespace cufilters::test {

struct Tally {
  std::int64_t frames = 0;
  std::int64_t changes = 0;
  std::int64_t seeks = 0;
  std::int64_t starts = 0;
};

/// One pipeline, and an application that reads its frames and never leaves it alone.
class Player {
 public:
  /// `number` chooses the filters.
  Player(int number, const std::string& backend, unsigned seed);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  /// Null unless the player has played on the GPU.
  Owned<GstContext> cuda_context() const;
  void set_context(GstContext* context);

  /// Goes from NULL to PLAYING, in a new format, and back after that many frames. Throws on an
  /// error, a stall, or a frame that is not the next one.
  void play(std::int64_t frames);

  const Tally& tally() const { return tally_; }

 private:
  static GstBusSyncReply on_message(GstBus* bus, GstMessage* message, gpointer player);

  GstElement* element(const char* name) const;
  void start();
  void read_next_frame();
  void seek();
  void stop();
  void throw_posted_error();
  [[noreturn]] void fail(const std::string& what) const;

  Dice dice_;
  std::string description_;
  Owned<GstElement> pipeline_;
  std::vector<GstElement*> filters_;
  GstClockTime next_time_ = 0;
  Tally tally_;

  std::mutex error_mutex_;
  std::string error_;
};

}  // namespace cufilters::test
