// SPDX-License-Identifier: LGPL-2.1-or-later
// What only the CPU back end promises.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <stdexcept>
#include <thread>

#include "cpu/rows/row_writer.h"
#include "cpu/runtime/driver.h"
#include "cpu/runtime/thread_pool.h"
#include "tests/backend/fixture.h"
#include "tests/filters/filter.h"
#include "tests/support/patterns.h"
#include "tests/support/poll.h"

namespace cufilters::test {
namespace {

void check_thread_counts(std::initializer_list<int> counts,
                         std::initializer_list<VideoInfo> streams) {
  Panel panel;
  for (const int threads : counts) panel.add_cpu(threads);
  for (const VideoInfo& info : streams) {
    const Picture input = smooth(info);
    for (const FilterCases& filter : all_filters()) {
      for (const Settings& settings : filter.typical) {
        panel.check_agreement(with_border(settings, Border::wrap), input);
      }
    }
  }
}

TEST(Cpu, GivesTheSameBytesWithAnyThreadCount) {
  check_thread_counts(
      {1, 0, 2, 3, 7, 64},
      {VideoInfo("NV12", 853, 481), VideoInfo("RGBA", 4000, 3), VideoInfo("GRAY16_LE", 90, 2001),
       VideoInfo("YUY2", 301, 255), VideoInfo("I420", 404, 720, Range::usual, Scan::interlaced)});
}

// The sanitizers run this in place of the test above.
TEST(Cpu, ThreadsShareEveryFilter) {
  check_thread_counts({1, 7}, {VideoInfo("NV12", 853, 481), VideoInfo("GRAY16_LE", 90, 2001)});
}

// Deep samples are sorted in blocks of 128x128 results, and windows wider than that are folded.
TEST(Cpu, FindsRanksOfLargeWindowsAcrossBlocks) {
  Panel panel;
  panel.add_cpu_targets();
  panel.add_cpu(3);
  for (const char* format : {"GRAY8", "GRAY16_LE", "P010_10LE"}) {
    const VideoInfo info(format, 270, 131);
    panel.check(MedianSettings{.radius = 8}, smooth(info));
    panel.check(MedianSettings{.radius = 127, .radius_y = 1, .percentile = 100}, noise(info));
    panel.check(MedianSettings{.radius = 64, .radius_y = 1, .border = Border::wrap}, smooth(info));
    const VideoInfo tall(format, 19, 256);
    panel.check(MedianSettings{.radius = 1, .radius_y = 63, .percentile = 0}, noise(tall));
    panel.check(MedianSettings{.radius = 2, .radius_y = 127, .percentile = 30}, smooth(tall));
  }
}

TEST(Cpu, RoundsTheMeansOfWindowsWhoseSumsOverflow) {
  Panel panel;
  panel.add_cpu_targets();
  const Picture input = noise({"GRAY16_LE", 300, 40});
  for (const Border border : {Border::mirror, Border::inside}) {
    panel.check(BoxBlurSettings{.radius = 1024, .radius_y = 8, .border = border}, input);
    panel.check(BoxBlurSettings{.radius = 8, .radius_y = 1024, .border = border}, input);
    panel.check(BoxBlurSettings{.radius = 400, .border = border}, input);
  }
}

TEST(Cpu, ThreadsShareHelpersAndRunEachTaskOnce) {
  static constexpr int kRounds = 500;
  const auto count_runs = [] {
    std::array<int, 5> runs{};
    for (int round = 0; round < kRounds; ++round) {
      cpu::run_in_parallel(runs.size(), [&](int index) { ++runs.at(index); });
    }
    for (const int count : runs) EXPECT_EQ(count, kRounds);
  };
  const std::jthread second(count_runs);
  const std::jthread third(count_runs);
  count_runs();
}

TEST(Cpu, ThreadsEndEveryTaskBeforeOneRethrows) {
  std::atomic<int> begun = 0;
  const auto fail = [&](int) {
    ++begun;
    throw std::runtime_error("a task failed");
  };
  EXPECT_THROW(cpu::run_in_parallel(4, fail), std::runtime_error);
  EXPECT_EQ(begun, 4);
}

TEST(Cpu, WorksOnInAForkedChild) {
  // Each task waits for the other, so that a helper must take one.
  const auto meet = [] {
    std::atomic<int> begun = 0;
    std::atomic<bool> met = true;
    cpu::run_in_parallel(2, [&](int) {
      ++begun;
      if (!poll_until(std::chrono::milliseconds(1), [&] { return begun == 2; })) met = false;
    });
    return met.load();
  };
  ASSERT_TRUE(meet());
  std::this_thread::sleep_for(std::chrono::milliseconds(20));  // the helper falls asleep
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(meet() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(Cpu, GivesUpACancelledFrameBetweenTwoRows) {
  Cancellation cancellation;
  cpu::Driver driver(1, cancellation);
  Bytes target(64 * 8);
  const Pass pass{.format = to_core_format({"GRAY8", 64, 8}).planes[0],
                  .target = {target.data(), 64},
                  .channels = 1};
  int rows = 0;
  const auto fill = [&](const cpu::Tile& tile) {
    cpu::RowWriter<std::uint8_t> writer(tile);
    for (int y = tile.top; y < tile.bottom; ++y) {
      writer.write(y, [&](std::uint8_t*) {
        if (++rows == 3) cancellation.request();
      });
    }
  };
  EXPECT_THROW(driver.for_each_tile(pass, {}, fill), Cancelled);
  EXPECT_EQ(rows, 3);
}

TEST(Cpu, TakesOddAddressesAndNegativeStrides) {
  constexpr Spacing kOdd{.alignment = 2, .slack = 1};
  constexpr Spacing kBottomUp{.alignment = 4, .bottom_up = true};
  Panel panel;
  panel.add_cpu_targets();
  for (const char* format : kFrameKinds) {
    const Picture input = noise({format, 75, 13});
    for (const FilterCases& filter : all_filters()) {
      for (const Settings& settings : filter.typical) {
        panel.check(settings, input, {kOdd, kBottomUp});
        panel.check(settings, input, {kBottomUp, kOdd});
      }
    }
  }
}

}  // namespace
}  // namespace cufilters::test
