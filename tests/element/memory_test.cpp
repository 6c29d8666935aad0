// SPDX-License-Identifier: LGPL-2.1-or-later
// To other elements, the plugin's buffers must behave as ordinary memory, wherever their bytes are.
#include <bit>
#include <utility>

#include "gst/memory/system/memory_store.h"
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/offered_pool.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

class Memory : public ElementTest {
 public:
  testing::AssertionResult holds_median_of(const Buffer& buffer, const Picture& input) const {
    return is_filtered(picture_of(buffer, info), MedianSettings{}, input);
  }

  const VideoInfo info{"I420", 37, 23};
  const Picture picture = noise(info);
  const Picture other = noise(info, 2);
};

TEST_P(Memory, OutputCanBeCopied) {
  Harness harness("cumedian", hardware());
  const Buffer output = harness.process(picture);
  const Buffer copy(gst_buffer_copy_deep(output.get()));
  EXPECT_TRUE(holds_median_of(copy, picture));
  draw(other, copy);
  EXPECT_TRUE(holds_median_of(output, picture));
}

TEST_P(Memory, SharedOutputOutlivesItsBuffer) {
  Harness harness("cumedian", hardware());
  const Buffer shallow(gst_buffer_copy(harness.process(picture).get()));
  for (int frame = 0; frame < 3; ++frame) harness.result_of(other);
  EXPECT_TRUE(holds_median_of(shallow, picture));
}

TEST_P(Memory, WritingToSharedOutputLeavesTheOtherOwnerAlone) {
  Harness harness("cumedian", hardware());
  const Buffer output = harness.process(picture);
  const Buffer shallow(gst_buffer_copy(output.get()));
  draw(other, shallow);
  EXPECT_TRUE(is_same(picture_of(shallow, info), other));
  EXPECT_TRUE(holds_median_of(output, picture));
}

TEST_P(Memory, APartOfTheOutputCanFeedTheNextFilter) {
  const VideoInfo whole("GRAY8", 40, 30);
  const VideoInfo lower("GRAY8", 40, 20);
  const Picture input = noise(whole);
  Harness first("cumedian", hardware());
  const Buffer output = first.process(input);
  const Buffer part(gst_buffer_copy_region(output.get(), GST_BUFFER_COPY_MEMORY, 40 * 10, 40 * 20));

  Harness second("cuboxblur", hardware());
  second.set_input(lower);
  const Picture result = picture_of(second.process(share(part)), lower);

  const Picture median = picture_of(output, whole);
  const Picture rows = make_picture(lower, [&](Component component, int x, int y) {
    return median.components.at(component).at(x, y + 10);
  });
  EXPECT_TRUE(is_filtered(median, MedianSettings{}, input));
  EXPECT_TRUE(is_same(picture_of(part, lower), rows));
  EXPECT_TRUE(is_filtered(result, BoxBlurSettings{}, rows));
}

TEST_P(Memory, TheNextFilterSeesWhatWasDrawnOnTheOutput) {
  Harness first("cumedian", hardware());
  Harness second("cuboxblur", hardware());
  second.set_input(info);
  const Buffer middle = first.process(picture);
  const Buffer before = second.process(share(middle));

  Picture edited = checked_cpu_result({MedianSettings{}}, {picture}).front();
  const Picture median = edited;
  {
    // An overlay changes a few bytes, and counts on the rest.
    const Mapping mapping(middle.get(), GST_MAP_WRITE);
    mapping.bytes()[0] ^= 0x80;
    edited.components.at(Component::luma).at(0, 0) ^= 0x80;
  }
  const Buffer after = second.process(share(middle));
  EXPECT_TRUE(is_filtered(picture_of(after, info), BoxBlurSettings{}, edited));
  EXPECT_TRUE(is_filtered(picture_of(before, info), BoxBlurSettings{}, median));
}

TEST_P(Memory, OutputIsNotRecycledBeforeTheNextFilterHasReadIt) {
  const Clip clip = noise_clip(info, 12);
  const Chain chain{MedianSettings{}, BoxBlurSettings{}};
  Harness harness(describe(chain), hardware());
  std::vector<Buffer> outputs;
  for (const Picture& input : clip) outputs.push_back(harness.process(input));

  Clip results;
  for (const Buffer& output : outputs) results.push_back(picture_of(output, info));
  EXPECT_TRUE(is_same(results, checked_cpu_result(chain, clip)));
}

TEST_P(Memory, FramesThatNobodyReadsDoNotDisturbTheRest) {
  Harness harness("cumedian", hardware());
  int frame = 0;
  for (const Picture& input : noise_clip(info, 20)) {
    const Buffer output = harness.process(input);
    if (frame++ % 5 < 2) {
      EXPECT_TRUE(holds_median_of(output, input));
    }
  }
}

TEST_P(Memory, HeldOutputDoesNotKeepTheElementAlive) {
  std::optional<Harness> harness(std::in_place, "cumedian", hardware());
  const Buffer output = harness->process(picture);
  GWeakRef element;
  g_weak_ref_init(&element, harness->filter());
  harness.reset();
  EXPECT_FALSE(Owned<GstElement>(static_cast<GstElement*>(g_weak_ref_get(&element))));
  g_weak_ref_clear(&element);
}

TEST_P(Memory, OutputOutlivesTheElement) {
  const Buffer unread = Harness("cumedian", hardware()).process(picture);
  EXPECT_TRUE(holds_median_of(unread, picture));

  Buffer passed_on = Harness("cumedian", hardware()).process(picture);
  Harness next("cuboxblur", hardware());
  next.set_input(info);
  EXPECT_TRUE(is_filtered(picture_of(next.process(std::move(passed_on)), info), BoxBlurSettings{},
                          picture_of(unread, info)));

  draw(other, unread);
  EXPECT_TRUE(is_same(picture_of(unread, info), other));
}

TEST_P(Memory, DownstreamMayHoldMoreFramesThanTheBudget) {
  const VideoInfo large("RGBA", 1024, 1024);
  const FrameLayout layout = default_layout(large);
  const std::size_t budget =
      gst::MemoryStore::kBudgetFrames + gst::MemoryStore::kBudgetExtraBytes / layout.size;

  // Smoothing leaves a flat frame as it is, so the frame's number in every byte must come out.
  Harness harness("cumedian ! cuboxblur", hardware());
  harness.set_input(large);
  std::uint8_t number = 0;
  for (int round = 0; round < 2; ++round) {
    std::vector<std::pair<std::uint8_t, Buffer>> held;
    while (held.size() < budget + 3) {
      ++number;
      held.emplace_back(number, harness.process(buffer_of(Bytes(layout.size, number))));
    }
    for (const auto& [expected, output] : held) {
      const Bytes flat(layout.size, expected);
      EXPECT_EQ(gst_buffer_memcmp(output.get(), 0, flat.data(), flat.size()), 0) << +expected;
    }
  }
}

TEST_P(Memory, UpstreamCanRecycleTheOfferedPoolsBuffersAtOnce) {
  const Clip clip = noise_clip(info, 12);
  Harness harness("cumedian", hardware());
  harness.set_input(info);
  OfferedPool pool(harness);
  std::vector<Buffer> outputs;
  for (const Picture& input : clip) outputs.push_back(harness.process(pool.buffer_of(input)));
  for (std::size_t frame = 0; frame < clip.size(); ++frame) {
    EXPECT_TRUE(holds_median_of(outputs[frame], clip[frame]));
  }
}

TEST_P(Memory, TheOfferedPoolPadsAsDecodersAsk) {
  // CUDA aligns its memory to 256 bytes, so the second case needs memory of another kind.
  for (const guint mask : {63U, 1023U}) {
    Harness harness("cumedian", hardware());
    harness.set_input(info);
    OfferedPool pool(harness, GstVideoAlignment{.padding_top = 4,
                                                .padding_bottom = 9,
                                                .padding_left = 16,
                                                .padding_right = 11,
                                                .stride_align = {mask, mask, mask, mask}});
    Buffer input = pool.buffer_of(picture);
    const PlanePlace luma = layout_of(input.get(), info).planes[0];
    EXPECT_EQ(luma.stride & mask, 0);
    EXPECT_GE(luma.stride, 16 + info.width + 11);
    EXPECT_GE(luma.offset, 4 * luma.stride + 16);
    EXPECT_EQ(
        std::bit_cast<std::uintptr_t>(Mapping(input.get(), GST_MAP_READ).bytes().data()) & mask,
        0U);
    EXPECT_TRUE(holds_median_of(harness.process(std::move(input)), picture));
  }
}

TEST_P(Memory, InputMayStillBeMappedForWriting) {
  Harness harness("cumedian", hardware());
  harness.set_input(info);
  OfferedPool pool(harness);
  const Buffer reference_frame = pool.acquire();
  const Mapping decoder(reference_frame.get(), GST_MAP_READWRITE);

  decoder.draw(picture);
  const Buffer first = harness.process(share(reference_frame));
  decoder.draw(other);
  const Buffer second = harness.process(share(reference_frame));
  decoder.draw(all_zero(info));
  EXPECT_TRUE(holds_median_of(first, picture));
  EXPECT_TRUE(holds_median_of(second, other));
}

TEST_P(Memory, TheOfferedPoolOutlivesTheElement) {
  std::optional<Harness> first(std::in_place, "cublur", hardware());
  first->set_input(info);
  OfferedPool pool(*first);
  first.reset();

  Harness second("cumedian", hardware());
  second.set_input(info);
  EXPECT_TRUE(holds_median_of(second.process(pool.buffer_of(picture)), picture));
}

TEST_P(Memory, InputIsLeftAsItWas) {
  Harness harness("cumedian", hardware());
  harness.set_input(info);
  OfferedPool pool(harness);
  const Buffer input = pool.buffer_of(picture);
  EXPECT_TRUE(holds_median_of(harness.process(share(input)), picture));
  EXPECT_TRUE(is_same(picture_of(input, info), picture));
}

INSTANTIATE_TEST_SUITE_P(, Memory, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
