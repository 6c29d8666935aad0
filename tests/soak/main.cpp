// SPDX-License-Identifier: LGPL-2.1-or-later
// Plays many pipelines at once, through property changes, seeks and restarts, and fails if a frame
// is lost or the process has grown.
#include <gst/gst.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <future>
#include <iostream>
#include <stdexcept>

#include "tests/soak/footprint.h"
#include "tests/soak/player.h"
#include "tests/support/environment.h"
#include "tests/support/gpu.h"

namespace cufilters::test {
namespace {

constexpr int kSkipped = 77;  // to Meson

struct Options {
  gboolean cuda = FALSE;
  int pipelines = 16;
  int frames = 1'000'000;
  int restart_every = 2500;
  int seed = 1;
};

Options parse_options(int argc, char** argv) {
  Options options;
  const auto number = [](const char* name, int& value, const char* meaning) {
    return GOptionEntry{name, 0, 0, G_OPTION_ARG_INT, &value, meaning, "N"};
  };
  const GOptionEntry entries[]{
      {"cuda", 0, 0, G_OPTION_ARG_NONE, &options.cuda, "Filter on the GPU, not the CPU", nullptr},
      number("pipelines", options.pipelines, "Pipelines that play at once (16)"),
      number("frames", options.frames, "Frames in all, after the warm-up (1000000)"),
      number("restart-every", options.restart_every, "A pipeline's frames between restarts (2500)"),
      number("seed", options.seed, "Chooses the formats, changes and seeks (1)"),
      {}};
  GOptionContext* context = g_option_context_new(nullptr);
  g_option_context_add_main_entries(context, entries, nullptr);
  GError* failure = nullptr;
  g_option_context_parse(context, &argc, &argv, &failure);
  g_option_context_free(context);
  if (const Owned<GError> error{failure}) throw std::invalid_argument(error->message);
  if (argc > 1 || std::min({options.pipelines, options.frames, options.restart_every}) < 1) {
    throw std::invalid_argument("counts must be above 0, and follow an option; see --help");
  }
  return options;
}

bool should_skip(const Options& options) {
  try {
    if (options.cuda != FALSE) open_gpu();
    return false;
  } catch (const std::exception& error) {
    if (number_from_environment("CUFILTERS_REQUIRE_GPU", 0) != 0) throw;
    std::cout << "Skipped: " << error.what() << '\n';
    return true;
  }
}

void play_all(std::deque<Player>& players, int frames_each, int restart_every) {
  std::vector<std::future<void>> playing;
  playing.reserve(players.size());
  for (Player& player : players) {
    playing.push_back(std::async(std::launch::async, [=, &player] {
      for (int left = frames_each; left > 0; left -= restart_every) {
        player.play(std::min(left, restart_every));
      }
    }));
  }
  for (std::future<void>& one : playing) one.get();
}

Tally sum_of(const std::deque<Player>& players) {
  Tally sum;
  for (const Player& player : players) {
    sum.frames += player.tally().frames;
    sum.changes += player.tally().changes;
    sum.seeks += player.tally().seeks;
    sum.starts += player.tally().starts;
  }
  return sum;
}

bool soak(const Options& options) {
  std::deque<Player> players;
  Owned<GstContext> context;
  for (int number = 0; number < options.pipelines; ++number) {
    Player& player = players.emplace_back(number, options.cuda != FALSE ? "cuda" : "cpu",
                                          options.seed * options.pipelines + number);
    if (context) player.set_context(context.get());
    player.play(1);
    context = player.cuda_context();
  }
  if (options.cuda != FALSE && !context) throw std::runtime_error("there is no CUDA context");
  // Two filters with five streams each, and one for each thread that allocates.
  constexpr int kMostStreamsOfPipeline = 16;
  const SharedGpu gpu{context.get(), kMostStreamsOfPipeline * options.pipelines};

  // Short runs, so that the warm-up meets every format. Measuring ends GStreamer's threads, and
  // their successors take new stacks and arenas, so it is a part of the warm-up too.
  constexpr int kWarmUpRuns = 16;
  constexpr int kWarmUpRun = 25;
  Footprint warm{};
  for (int round = 0; round < 2; ++round) {
    play_all(players, kWarmUpRuns * kWarmUpRun, kWarmUpRun);
    warm = measure_footprint(gpu);
  }
  const Tally before = sum_of(players);

  const auto start = std::chrono::steady_clock::now();
  play_all(players, (options.frames - 1) / options.pipelines + 1, options.restart_every);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const Tally after = sum_of(players);
  std::cout << options.pipelines << " pipelines, seed " << options.seed << ": "
            << after.frames - before.frames << " frames, " << after.changes - before.changes
            << " property changes, " << after.seeks - before.seeks << " seeks and "
            << after.starts - before.starts << " restarts in " << time.count() << " s\n";
  return footprint_is_back_at(warm, gpu);
}

}  // namespace
}  // namespace cufilters::test

int main(int argc, char** argv) try {
  using namespace cufilters::test;
  // Else a kernel takes its device memory when it is first used, which may be after the warm-up.
  g_setenv("CUDA_MODULE_LOADING", "EAGER", FALSE);
  gst_init(&argc, &argv);
  g_log_set_always_fatal(static_cast<GLogLevelFlags>(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING));
  const Options options = parse_options(argc, argv);
  if (should_skip(options)) return kSkipped;
  return soak(options) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "FAILED: " << error.what() << '\n';
  return EXIT_FAILURE;
}
