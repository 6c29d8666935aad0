// SPDX-License-Identifier: LGPL-2.1-or-later
// A GPU that fails, or host memory that runs out, at any moment.
#include <optional>
#include <tuple>
#include <utility>

#include "tests/element/simulation/simulation.h"
#include "tests/element/support/faults.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/heap_count.h"
#include "tests/element/support/offered_pool.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr const char* kCause = Simulation::kFailureText;

enum class Source { pageable, offered_pool, cuda_memory };

class SimulatedFault : public ElementTest {
 public:
  /// Streams with neighbours that carry on after a failed map, as GStreamer's own do. Returns
  /// whether the stream lasted until the operation that fails.
  bool stream_with_failure(Source source, const char* output_caps, int operations) const {
    const Clip clip = noise_clip(info, 3);
    Harness harness("cumedian", hardware());
    harness.require_output_caps(output_caps);
    harness.set_input_caps(
        caps_text(info, source == Source::cuda_memory ? kCudaCaps : kSystemCaps));
    OfferedPool pool(harness);
    std::vector<Buffer> inputs;
    for (const Picture& frame : clip) {
      inputs.push_back(source == Source::pageable ? buffer_of(frame) : pool.acquire());
    }

    gpu.fail_after(operations);
    std::size_t delivered = 0;
    for (std::size_t index = 0; index < clip.size(); ++index) {
      try_to_draw(clip[index], inputs[index]);
      if (harness.push(std::move(inputs[index])) != GST_FLOW_OK) continue;
      const Buffer output(gst_harness_try_pull(harness.get()));
      if (!output) continue;
      if (const std::optional<Picture> result = try_to_read(output)) {
        EXPECT_TRUE(is_filtered(*result, MedianSettings{}, clip[index]));
        ++delivered;
      }
    }
    gst_harness_push_event(harness.get(), gst_event_new_eos());

    const bool failed = !gpu.failure_is_pending();
    const std::vector<Complaint> errors = harness.take_errors();
    EXPECT_LE(errors.size(), failed ? 1U : 0U);
    EXPECT_TRUE(delivered == clip.size() || !errors.empty());
    for (const Complaint& error : errors) {
      EXPECT_TRUE(error.mentions(kCause) || error.mentions("out of device memory")) << error.text;
    }
    return failed;
  }

  static void try_to_draw(const Picture& frame, const Buffer& buffer) {
    try {
      draw(frame, buffer);
    } catch (const std::runtime_error&) {
      return;
    }
  }

  std::optional<Picture> try_to_read(const Buffer& buffer) const {
    try {
      return picture_of(buffer, info);
    } catch (const std::runtime_error&) {
      return std::nullopt;
    }
  }

  Simulation& gpu = Simulation::get();
  const VideoInfo info{"YUY2", 12, 7};  // its plans need working memory
  const Picture picture = noise(info);
};

TEST_P(SimulatedFault, EachOperationMayFailWithOneErrorAndNoWrongFrame) {
  for (const Source source : {Source::pageable, Source::offered_pool, Source::cuda_memory}) {
    for (const char* output_caps : {kSystemCaps, kCudaCaps}) {
      int operations = 0;
      while (stream_with_failure(source, output_caps, operations)) {
        ASSERT_FALSE(HasFailure()) << "operation " << operations << " from source "
                                   << static_cast<int>(source) << " to " << output_caps;
        gpu.fail(std::nullopt);
        ++operations;
      }
      gpu.fail(std::nullopt);
      EXPECT_GT(operations, 20);
    }
  }
}

TEST_P(SimulatedFault, WithoutMemoryAtTheStartTheGpuIsUnusable) {
  for (const Operation operation : {Operation::allocate, Operation::allocate_pinned}) {
    gpu.fail(operation);
    expect_gpu_unusable(kCause);
  }
}

TEST_P(SimulatedFault, MemoryThatRunsOutIsNamedAndAFlushRecovers) {
  for (const auto& [operation, output_caps, cause] :
       {std::tuple{Operation::allocate, kSystemCaps, kCause},
        {Operation::allocate_pinned, kSystemCaps, kCause},
        {Operation::allocate, kCudaCaps, "12x7 frame in memory:CUDAMemory"}}) {
    Harness harness("cumedian", hardware());
    harness.require_output_caps(output_caps);
    const Buffer held = harness.process(picture);
    gpu.fail(operation);
    EXPECT_EQ(harness.push(buffer_of(picture)), GST_FLOW_ERROR);
    const Complaint error = expect_one_error(harness, cause);
    EXPECT_EQ(error.domain, GST_LIBRARY_ERROR);
    EXPECT_EQ(error.code, GST_LIBRARY_ERROR_FAILED);
    gpu.fail(std::nullopt);
    EXPECT_EQ(harness.push(buffer_of(picture)), GST_FLOW_ERROR);
    expect_recovery(harness, picture);
  }
}

TEST_P(SimulatedFault, AFailureAmidTheUploadsLeavesNothingBehind) {
  const VideoInfo large("GRAY8", 2048, 2048);
  Harness harness("cumedian n-threads=3", hardware());
  harness.set_input(large);
  gpu.fail(Operation::upload);
  EXPECT_EQ(harness.push(buffer_of(Bytes(default_layout(large).size))), GST_FLOW_ERROR);
  expect_one_error(harness, kCause);
}

TEST_P(SimulatedFault, AFailedDownloadFailsTheMap) {
  for (const Operation operation : {Operation::allocate_pinned, Operation::download}) {
    Harness harness("cumedian", hardware());
    const Buffer output = harness.process(picture);
    gpu.fail(operation);
    EXPECT_FALSE(try_to_read(output));
    EXPECT_FALSE(try_to_read(output));
    expect_one_error(harness, kCause);

    gpu.fail(std::nullopt);
    EXPECT_TRUE(is_filtered(picture_of(output, info), MedianSettings{}, picture));
  }
}

TEST_P(SimulatedFault, ADownloadMayFailAfterTheElementHasGone) {
  const Buffer output = Harness("cumedian", hardware()).process(picture);
  gpu.fail(Operation::download);
  EXPECT_FALSE(try_to_read(output));
}

TEST_P(SimulatedFault, AFailedKernelDoesNotHideBehindTheEndOfTheStream) {
  Harness harness("cumedian", hardware());
  harness.process(picture);
  gpu.fail(Operation::wait);
  gst_harness_push_event(harness.get(), gst_event_new_eos());
  expect_one_error(harness, kCause);
  EXPECT_EQ(harness.total_stats().frames, 1U);
}

TEST_P(SimulatedFault, AnyFailureEndsAPipelineWithItsCauseAndARestartRecovers) {
  for (const Operation operation :
       {Operation::allocate, Operation::allocate_pinned, Operation::upload, Operation::launch,
        Operation::download, Operation::order, Operation::wait}) {
    SCOPED_TRACE(static_cast<int>(operation));
    Pipeline pipeline("videotestsrc num-buffers=50 ! " + caps_text(info) +
                          " ! cumedian ! queue ! cublur ! cusobel backend=cpu ! fakesink",
                      hardware());
    gpu.fail(operation);
    EXPECT_FALSE(pipeline.try_run());
    pipeline.stop();
    // The elements around add that their stream has stopped.
    const std::vector<Complaint> errors = pipeline.take_errors();
    ASSERT_FALSE(errors.empty());
    EXPECT_TRUE(errors.front().mentions(kCause)) << errors.front().text;

    gpu.fail(std::nullopt);
    pipeline.take_messages(GST_MESSAGE_EOS);
    EXPECT_TRUE(pipeline.try_run());
  }
}

TEST_P(SimulatedFault, HostMemoryMayRunOutAtEachAllocation) {
  for (const char* filter : {"cumedian", "cumedian backend=cpu"}) {
    int allocations = 0;
    for (bool failed = true; failed; ++allocations) {
      SCOPED_TRACE(filter + (", allocation " + std::to_string(allocations)));
      Harness harness(filter, hardware());
      Owned<GstCaps> caps = parse_caps(caps_text(info));
      Buffer input = buffer_of(picture);
      GstFlowReturn flow = GST_FLOW_OK;
      {
        const HeapFailure failure(allocations);
        gst_harness_set_src_caps(harness.get(), caps.release());
        flow = harness.push(std::move(input));
        failed = !HeapFailure::is_pending();
      }
      if (failed) {
        const Complaint error = expect_one_error(harness, "of host memory");
        EXPECT_EQ(error.code, error.mentions("buffer pool")
                                  ? int{GST_LIBRARY_ERROR_FAILED}
                                  : int{GST_RESOURCE_ERROR_NO_SPACE_LEFT});
      }
      if (flow == GST_FLOW_OK) {
        const Buffer output(gst_harness_pull(harness.get()));
        EXPECT_TRUE(is_filtered(picture_of(output, info), MedianSettings{}, picture));
      }
    }
    EXPECT_GT(allocations, 10);
  }
}

INSTANTIATE_TEST_SUITE_P(, SimulatedFault, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
