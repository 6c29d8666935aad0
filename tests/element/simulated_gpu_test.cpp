// SPDX-License-Identifier: LGPL-2.1-or-later
// What only a simulation can show: exact counts, and late work on other streams.
#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "gst/memory/system/memory_store.h"
#include "tests/element/simulation/simulation.h"
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/heap_count.h"
#include "tests/element/support/offered_pool.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

class SimulatedGpu : public ElementTest {
 public:
  /// Once `frame` has run often enough to fill the pools, it must allocate nothing more.
  template <typename Frame>
  void expect_steady(Frame frame) const {
    for (int count = 0; count < 20; ++count) frame();
    const Simulation::Counts warm = gpu.counts();
    for (int count = 0; count < 50; ++count) frame();
    EXPECT_EQ(gpu.counts().allocations, warm.allocations);
    EXPECT_EQ(gpu.counts().events, warm.events);
  }

  Simulation& gpu = Simulation::get();
  const VideoInfo info{"NV12", 37, 23};
  const Picture picture = noise(info);
};

TEST_P(SimulatedGpu, StatsCountTheCopiesThatAreMade) {
  Harness harness(describe(main_chain()), hardware());
  for (int frame = 0; frame < 5; ++frame) harness.result_of(picture);
  EXPECT_EQ(gpu.counts().uploads, 5);
  EXPECT_EQ(gpu.counts().downloads, 5);
  EXPECT_EQ(harness.total_stats().uploads, 5U);
  EXPECT_EQ(harness.total_stats().downloads, 5U);
}

TEST_P(SimulatedGpu, NeitherAChainNorItsStatsMakeTheHostWait) {
  Harness harness(describe(main_chain()), hardware());
  const Buffer output = harness.process(picture);
  EXPECT_EQ(harness.total_stats().average_time, 0U) << "a kernel has run";
}

TEST_P(SimulatedGpu, UpstreamCanFillAFrameWhileTheLastIsOnItsWay) {
  Harness harness("cumedian", hardware());
  harness.set_input(info);
  OfferedPool pool(harness);
  const Buffer output = harness.process(pool.buffer_of(picture));
  const std::size_t queued = gpu.counts().queued_tasks;
  const Buffer next = pool.buffer_of(picture);
  EXPECT_GT(queued, 0U);
  EXPECT_EQ(gpu.counts().queued_tasks, queued);
}

TEST_P(SimulatedGpu, ALargeFrameInPageableMemoryIsUploadedInParts) {
  Harness harness("cumedian n-threads=1", hardware());
  harness.process(flat(VideoInfo("GRAY8", 2048, 2048), 7));
  EXPECT_GT(gpu.counts().uploads, 1);
  EXPECT_EQ(harness.total_stats().uploads, 1U);
}

TEST_P(SimulatedGpu, ASampleOfTheFramesGivesTheAverageTime) {
  Harness harness("cumedian", hardware());
  for (int frame = 0; frame < 70; ++frame) harness.result_of(picture);
  EXPECT_EQ(harness.total_stats().average_time, GST_USECOND);
}

TEST_P(SimulatedGpu, DeviceMemoryIsReadBeforeUpstreamGetsItBack) {
  Harness harness("cumedian", hardware());
  harness.set_input_caps(caps_text(info, kCudaCaps));
  OfferedPool pool(harness);
  const Buffer input = pool.buffer_of(picture);
  const Buffer output = harness.process(share(input));
  ASSERT_TRUE(gst_buffer_is_writable(input.get()));
  draw(all_zero(info), input);
  EXPECT_TRUE(is_filtered(picture_of(output, info), MedianSettings{}, picture));
}

TEST_P(SimulatedGpu, WorkDoesNotPileUpWhereNobodyReads) {
  Harness source("cumedian", hardware());
  const Buffer on_device = source.process(picture);
  Harness harness("cublur", hardware());
  harness.set_input(info);
  for (int frame = 0; frame < 200; ++frame) harness.process(share(on_device));
  EXPECT_LT(gpu.counts().queued_tasks, 100U);
}

TEST_P(SimulatedGpu, DeviceMemoryTakesNothingFromTheHeap) {
  Harness harness(describe(main_chain()), hardware());
  harness.require_output_caps(kCudaCaps);
  harness.set_input_caps(caps_text(info, kCudaCaps));
  OfferedPool pool(harness);
  EXPECT_EQ(steady_heap_allocations([&] { harness.process(pool.acquire()); }), 0);
}

TEST_P(SimulatedGpu, NothingIsAllocatedPerFrame) {
  Harness harness(describe(main_chain()), hardware());
  expect_steady([&] { harness.result_of(picture); });
  expect_steady([&] { harness.process(picture); });

  OfferedPool pool(harness);
  expect_steady([&] { harness.process(pool.buffer_of(picture)); });

  // A pool forgets memory that is still shared when its buffer returns.
  Buffer last;
  expect_steady([&] { last.reset(gst_buffer_copy(harness.process(picture).get())); });
}

TEST_P(SimulatedGpu, HeldFramesUseNoMoreThanTheBudget) {
  const VideoInfo large("GRAY8", 2048, 2048);
  const Bytes bytes(default_layout(large).size);
  const std::size_t budget =
      gst::MemoryStore::kBudgetFrames + gst::MemoryStore::kBudgetExtraBytes / bytes.size();
  Harness harness("cuboxblur", hardware());
  harness.set_input(large);

  std::vector<Buffer> held;
  while (held.size() < budget + 1) held.push_back(harness.process(buffer_of(bytes)));
  const std::size_t at_limit = gpu.counts().live_bytes;
  while (held.size() < budget + 4) held.push_back(harness.process(buffer_of(bytes)));
  EXPECT_EQ(gpu.counts().live_bytes, at_limit);

  // Once the frames are back, the system memory first, new ones stay on the device again.
  while (!held.empty()) held.pop_back();
  harness.process(buffer_of(bytes));
  const int downloads = gpu.counts().downloads;
  for (int frame = 0; frame < 3; ++frame) harness.process(buffer_of(bytes));
  EXPECT_EQ(gpu.counts().downloads, downloads);
}

TEST_P(SimulatedGpu, OutputBeyondTheBudgetHasItsSpareRowFilled) {
  const VideoInfo large("NV12", 2048, 2050, Range::usual, Scan::interlaced);
  const Bytes bytes(default_layout(large).size, 77);
  Harness harness("cuboxblur", hardware());
  harness.set_input(large);
  std::vector<Buffer> held;
  while (gpu.counts().downloads == 0) held.push_back(harness.process(buffer_of(bytes)));
  EXPECT_EQ(Mapping(held.back().get(), GST_MAP_READ).bytes().back(), 77);
}

TEST_P(SimulatedGpu, AStoppedPipelineKeepsNoMemory) {
  Pipeline pipeline("videotestsrc num-buffers=5 ! " + caps_text(info) + " ! " +
                        describe(main_chain(), " ! queue ! ") + " ! fakesink",
                    hardware());
  for (int run = 0; run < 20; ++run) {
    pipeline.run();
    EXPECT_GT(gpu.counts().live_bytes, 0U);
    pipeline.stop();
    EXPECT_EQ(gpu.counts().live_bytes, 0U);
  }
}

TEST_P(SimulatedGpu, APipelineLeavesNoMemoryThoughAnotherThreadHeldIt) {
  std::jthread holder;
  {
    Pipeline pipeline(kFeed + (" ! cumedian ! " + keeper()), hardware());
    pipeline.run({picture});
    ASSERT_TRUE(pipeline.take_buffer());
    holder = std::jthread([held = gst_object_ref(pipeline.root())] {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      gst_object_unref(held);
    });
  }
  EXPECT_EQ(gpu.counts().live_bytes, 0U);
}

TEST_P(SimulatedGpu, FramesCrossFromOneGpuToAnotherThroughTheHost) {
  const Clip clip = noise_clip(info, 4);
  const Clip expected = checked_cpu_result({MedianSettings{}, BoxBlurSettings{}}, clip);
  for (const std::string media_type : {kSystemCaps, kCudaCaps}) {
    Harness harness("cumedian cuda-device-id=0 ! " + media_type + " ! cuboxblur cuda-device-id=1",
                    hardware());
    Clip results;
    for (const Picture& input : clip) results.push_back(harness.result_of(input));
    EXPECT_TRUE(is_same(results, expected)) << media_type;
    EXPECT_EQ(harness.total_stats().uploads, 2 * clip.size());
  }
}

TEST_P(SimulatedGpu, DeviceMemoryNeedsNoCopies) {
  Harness harness("cumedian ! cuboxblur", hardware());
  harness.require_output_caps(kCudaCaps);
  harness.set_input_caps(caps_text(info, kCudaCaps));
  OfferedPool pool(harness);
  const Clip clip = noise_clip(info, 4);
  Clip results;
  for (const Picture& input : clip) {
    results.push_back(picture_of(harness.process(pool.buffer_of(input)), info));
  }
  EXPECT_TRUE(is_same(results, checked_cpu_result({MedianSettings{}, BoxBlurSettings{}}, clip)));
  EXPECT_EQ(gpu.counts().uploads + gpu.counts().downloads, 0);
}

TEST_P(SimulatedGpu, SettingsThatChangeNothingStillChangeTheKindOfMemory) {
  Harness harness(std::string("cumedian radius=0 ! ") + kCudaCaps + " ! cublur sigma=0",
                  hardware());
  const Buffer output = harness.process(picture);
  EXPECT_EQ(describe(layout_of(output.get(), info)), describe(default_layout(info)));
  EXPECT_TRUE(is_same(picture_of(output, info), picture));
  EXPECT_EQ(gpu.counts().uploads, 1);
}

TEST_P(SimulatedGpu, ASlowProducerOfDeviceMemoryIsAwaited) {
  Harness harness("cumedian", hardware());
  harness.set_input_caps(caps_text(info, kCudaCaps));
  OfferedPool pool(harness);
  const Clip clip = noise_clip(info, 4);
  std::vector<Buffer> outputs;
  for (const Picture& input : clip) {
    Buffer buffer = pool.acquire();
    gpu.queue_on_default_stream([bytes = pack(input, layout_of(buffer.get(), info)),
                                 target = Mapping(buffer.get(), GST_MAP_WRITE).bytes()] {
      std::ranges::copy(bytes, target.begin());
    });
    outputs.push_back(harness.process(std::move(buffer)));
  }
  Clip results;
  for (const Buffer& output : outputs) results.push_back(picture_of(output, info));
  EXPECT_TRUE(is_filtered(results, MedianSettings{}, clip));
}

TEST_P(SimulatedGpu, ASlowConsumerOfDeviceMemoryIsAwaited) {
  Harness harness("cumedian", hardware());
  harness.require_output_caps(kCudaCaps);
  const Clip clip = noise_clip(info, 4);
  Clip results;
  for (const Picture& input : clip) {
    const Buffer output = harness.process(input);
    gpu.queue_on_default_stream([&, layout = layout_of(output.get(), info),
                                 bytes = Mapping(output.get(), GST_MAP_READ).bytes()] {
      results.push_back(unpack(bytes, info, layout));
    });
  }
  gpu.finish_default_stream();
  EXPECT_TRUE(is_filtered(results, MedianSettings{}, clip));
}

INSTANTIATE_TEST_SUITE_P(, SimulatedGpu, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
