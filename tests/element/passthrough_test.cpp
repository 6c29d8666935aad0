// SPDX-License-Identifier: LGPL-2.1-or-later
// Frames that pass uncopied stay upstream's, however long downstream holds them.
#include <gst/base/gstbasetransform.h>

#include "tests/element/support/fixture.h"
#include "tests/element/support/offered_pool.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr guint kHeldDownstream = 5;

class Passthrough : public ElementTest {
 protected:
  void start(Harness& harness) const {
    GstPad* sink = harness.get()->sinkpad;
    const auto hold_frames = [](GstPad*, GstPadProbeInfo* probe, gpointer) {
      GstQuery* query = GST_PAD_PROBE_INFO_QUERY(probe);
      if (GST_QUERY_TYPE(query) != GST_QUERY_ALLOCATION) return GST_PAD_PROBE_OK;
      gst_query_add_allocation_pool(query, nullptr, 0, kHeldDownstream, 0);
      return GST_PAD_PROBE_HANDLED;
    };
    gst_pad_add_probe(sink, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM, hold_frames, nullptr, nullptr);
    harness.set_input(info_);
  }

  static guint announced_minimum(Harness& harness) {
    guint minimum = 0;
    gst_query_parse_nth_allocation_pool(harness.propose_allocation().get(), 0, nullptr, nullptr,
                                        &minimum, nullptr);
    return minimum;
  }

  const VideoInfo info_{"I420", 64, 48};
};

TEST_P(Passthrough, UpstreamHearsHowManyFramesAreHeld) {
  Harness harness("cublur sigma=0", hardware());
  start(harness);
  EXPECT_EQ(announced_minimum(harness), kHeldDownstream);
}

TEST_P(Passthrough, PooledFramesAreCopiedUntilUpstreamHasHeard) {
  Harness harness("cublur", hardware());
  start(harness);
  EXPECT_EQ(announced_minimum(harness), 0U);
  OfferedPool pool(harness);
  const Buffer input = pool.buffer_of(noise(info_));

  harness.set("sigma", "0");
  gst_pad_check_reconfigure(harness.get()->srcpad);
  EXPECT_NE(harness.process(share(input)), input);
  EXPECT_TRUE(gst_pad_check_reconfigure(harness.get()->srcpad));

  EXPECT_EQ(announced_minimum(harness), kHeldDownstream);
  EXPECT_EQ(harness.process(share(input)), input);
}

TEST_P(Passthrough, NoOutputIsAllocatedUntilAFrameIsFiltered) {
  Harness harness("cublur sigma=0", hardware());
  const auto pool_is_active = [&] {
    const Owned<GstBufferPool> pool(
        gst_base_transform_get_buffer_pool(GST_BASE_TRANSFORM(harness.filter())));
    return gst_buffer_pool_is_active(pool.get()) != FALSE;
  };
  harness.process(noise(info_));
  EXPECT_FALSE(pool_is_active());
  harness.set("sigma", "1");
  harness.process(noise(info_));
  EXPECT_TRUE(pool_is_active());
}

INSTANTIATE_TEST_SUITE_P(, Passthrough, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
