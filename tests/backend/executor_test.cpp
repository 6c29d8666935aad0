// SPDX-License-Identifier: LGPL-2.1-or-later
// What follows from resources and needs alone.
#include <gtest/gtest.h>

#include <vector>

#include "cpu/runtime/backend.h"
#include "tests/backend/fixture.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

Schedule schedule_for(const Settings& settings, const char* format, bool inverts_regions = false) {
  return plan_for(settings, {format, 256, 64}, {.outlined = true, .inverted = inverts_regions})
      ->pictures(Scan::progressive)
      .front();
}

template <typename Value>
std::vector<Value> each_slot(const Schedule& schedule, Value Schedule::Slot::*member) {
  std::vector<Value> values;
  for (const Schedule::Slot& slot : schedule.slots) values.push_back(slot.*member);
  return values;
}

using Flags = std::vector<bool>;
using Margins = std::vector<int>;

TEST(Schedule, StepsThatShareNothingOverlapUntilOneNeedsBoth) {
  // Luma, chroma, and the regions.
  const Schedule planes = schedule_for(MedianSettings{}, "NV12");
  EXPECT_EQ(each_slot(planes, &Schedule::Slot::aside), (Flags{false, true, false}));
  EXPECT_EQ(each_slot(planes, &Schedule::Slot::joins), (Flags{false, false, true}));
  // The map, its blend, the copy of chroma, and the regions, which leave chroma alone.
  const Schedule enhance = schedule_for(EnhanceSettings{}, "NV12");
  EXPECT_EQ(each_slot(enhance, &Schedule::Slot::aside), (Flags{false, false, true, false}));
  EXPECT_EQ(each_slot(enhance, &Schedule::Slot::joins), Flags(4, false));
}

TEST(Schedule, MemoryIsUsedAgainOnTheSameStreamOnly) {
  // Y, Cb and Cr are each taken out and filtered. Only Cr can be taken out to where Cb was.
  constexpr int kLuma = 256 * 64;
  EXPECT_EQ(schedule_for(MedianSettings{}, "YUY2").frame_bytes, 2 * kLuma + 3 * kLuma / 2);
}

TEST(Schedule, RegionsConfineAStepAsFarAsLaterOnesRead) {
  const auto margins = [](const Settings& settings, bool inverted = false) {
    return each_slot(schedule_for(settings, "GRAY16_BE", inverted), &Schedule::Slot::margin);
  };
  // Taken out, filtered, put back, and the regions.
  EXPECT_EQ(margins(MedianSettings{.radius = 3}), (Margins{6, 0, 0, kWholeFrame}));
  EXPECT_EQ(margins(MedianSettings{.radius = 3, .border = Border::wrap}),
            (Margins{kWholeFrame, 0, 0, kWholeFrame}));
  EXPECT_EQ(margins(MedianSettings{.radius = 3}, true), Margins(4, kWholeFrame));
  // A statistic, and what is kept, are the whole frame's.
  EXPECT_EQ(margins(EnhanceSettings{}),
            (Margins{kWholeFrame, kWholeFrame, kWholeFrame, 0, kWholeFrame}));
}

TEST(Schedule, APlanRemembersOnlyIfAStepReadsWhatWasKept) {
  const VideoInfo info("GRAY8", 8, 8);
  EXPECT_TRUE(plan_for(EnhanceSettings{}, info)->remembers());
  EXPECT_FALSE(plan_for(EnhanceSettings{.stability = 0}, info)->remembers());
  EXPECT_FALSE(plan_for(MedianSettings{}, info)->remembers());
}

TEST(Executor, KeepsEachSourcesHistoryApart) {
  const VideoInfo info("GRAY8", 70, 41);
  const FrameLayout layout = make_layout(info);
  const auto plan = plan_for(EnhanceSettings{.threshold = 0.5, .softness = 1, .amount = 4}, info);
  const auto filter = [&](Executor& executor, History& history, double contrast) {
    const Bytes source = pack(smooth(info, 2, contrast), layout);
    Bytes target(layout.size);
    executor.run({plan, history}, layout.source_at(source.data()), layout.target_at(target.data()));
    return target;
  };

  Executor alone(cpu::make_backend(1));
  Executor shared(cpu::make_backend(1));
  History own;
  History same;
  History other;
  for (const double contrast : {1.0, 0.2, 0.3}) {
    EXPECT_EQ(filter(shared, same, contrast), filter(alone, own, contrast));
    filter(shared, other, 0.05);
  }
  EXPECT_NE(filter(shared, other, 0.3), filter(alone, own, 0.3));
}

using Sums = HardwareTest;

// Sums are cleared for several hundred frames at once.
TEST_P(Sums, StartAsZerosInEveryFrame) {
  const VideoInfo info("GRAY8", 12, 6);
  const EnhanceSettings settings{
      .passes = 0, .stability = 0, .threshold = 0.5, .softness = 1, .amount = 4};
  panel_.check_agreement(settings, noise(info), 1100);
  for (int frame = 0; frame < 20; ++frame) panel_.check(settings, smooth(info, frame, 0.1));
}

INSTANTIATE_TEST_SUITE_P(, Sums, all_hardware(), testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
