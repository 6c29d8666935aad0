// SPDX-License-Identifier: LGPL-2.1-or-later
// What keeps a running stream quick, as far as that shows without a clock.
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/heap_count.h"
#include "tests/element/support/offered_pool.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

class Pace : public ElementTest {
 public:
  const VideoInfo info{"NV12", 37, 23};
};

TEST_P(Pace, NoFrameWaitsForTheNext) {
  const Clip clip = noise_clip(info, 12);
  const Clip expected = checked_cpu_result(main_chain(), clip);
  Harness harness(describe(main_chain()), hardware());
  harness.set_input(info);
  OfferedPool pool(harness);
  for (std::size_t frame = 0; frame < clip.size(); ++frame) {
    const Buffer input = frame % 2 == 0 ? buffer_of(clip[frame]) : pool.buffer_of(clip[frame]);
    ASSERT_EQ(harness.push(share(input)), GST_FLOW_OK);
    const Buffer output(gst_harness_try_pull(harness.get()));
    ASSERT_TRUE(output);
    EXPECT_TRUE(is_same(picture_of(output, info), expected[frame]));
    EXPECT_TRUE(gst_buffer_is_writable(input.get())) << "the input is still held";
  }
}

TEST_P(Pace, NothingIsTakenFromTheHeapPerFrame) {
  Harness harness(describe(every_filter()), hardware());
  harness.set_input(info);
  const auto read_output_of = [&](Buffer input) {
    const Buffer output = harness.process(std::move(input));
    const Mapping mapping(output.get(), GST_MAP_READ);
  };
  const Harness other("cublur", hardware());
  GstElement* filter = other.filter();
  const long before = heap_allocations();
  g_object_set(filter, "regions", "0,0,1,1", nullptr);
  ASSERT_GT(heap_allocations(), before) << "the plugin's allocations are not counted";

  const Buffer pageable = buffer_of(noise(info));
  EXPECT_EQ(steady_heap_allocations([&] { read_output_of(share(pageable)); }), 0);

  OfferedPool pool(harness);
  EXPECT_EQ(steady_heap_allocations([&] { read_output_of(pool.acquire()); }), 0);
}

// Each thread has working memory of its own.
TEST_P(Pace, ThreadsBeyondTheCoresCostNothing) {
  const Picture picture = all_zero({"GRAY8", 1024, 512});
  const auto allocations_with = [&](const std::string& threads) {
    Harness harness("cuboxblur radius=200 n-threads=" + threads, hardware());
    harness.set_input(picture.info);
    Buffer input = buffer_of(picture);
    const long before = heap_allocations();
    harness.process(std::move(input));
    return heap_allocations() - before;
  };
  allocations_with("0");  // starts the process's helpers
  EXPECT_LE(allocations_with("1000"), allocations_with("0"));
}

// Such frames reach a GPU in parts, while several threads are still copying them.
TEST_P(Pace, LargeFramesInPageableMemoryArriveWhole) {
  // The first has no padding. The second's rows start anywhere in a cache line.
  for (const VideoInfo& large : {VideoInfo("NV12", 2048, 1100), VideoInfo("YV12", 2001, 1101)}) {
    const Buffer first = buffer_of(noise(large, 1));
    const Buffer second = buffer_of(noise(large, 2));
    Harness cpu("cuboxblur", Hardware::cpu);
    cpu.set_input(large);
    for (const std::string threads : {"1", "5"}) {
      Harness harness("cuboxblur n-threads=" + threads, hardware());
      harness.set_input(large);
      for (const Buffer* input : {&first, &second, &second, &first}) {
        const Buffer actual = harness.process(share(*input));
        const Buffer expected = cpu.process(share(*input));
        const Mapping bytes(expected.get(), GST_MAP_READ);
        EXPECT_EQ(gst_buffer_memcmp(actual.get(), 0, bytes.bytes().data(), bytes.bytes().size()), 0)
            << describe(large) << ", n-threads=" << threads;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Pace, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
