// SPDX-License-Identifier: LGPL-2.1-or-later
// Beside an application that uses CUDA itself: its context, and its streams.
#include <chrono>
#include <future>
#include <thread>
#include <utility>

#include "tests/element/support/checks.h"
#include "tests/element/support/cuda.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr int kFramesPushed = 8;

/// Only queued work uses it, after the map has ended, as in GStreamer's own elements.
std::uint8_t* device_address(const Buffer& buffer, GstMapFlags access) {
  return Mapping(buffer.get(), static_cast<GstMapFlags>(access | GST_MAP_CUDA)).bytes().data();
}

/// A stream of the current context, and a pool of CUDAMemory. From GStreamer 1.24 that memory
/// names its stream.
class SlowNeighbour {
 public:
  SlowNeighbour(const CudaContext& context, const VideoInfo& info)
      : pool_(gst_cuda_buffer_pool_new(context.get())) {
    GstStructure* config = gst_buffer_pool_get_config(pool_.get());
    gst_buffer_pool_config_set_params(config, parse_caps(caps_text(info, kCudaCaps)).get(),
                                      default_layout(info).size, 0, 0);
#if GST_CHECK_VERSION(1, 24, 0)
    GstCudaStream* shared = gst_cuda_stream_new(context.get());
    gst_buffer_pool_config_set_cuda_stream(config, shared);
    stream_ = {gst_cuda_stream_get_handle(shared),
               [shared](cudaStream_t) { gst_cuda_stream_unref(shared); }};
#else
    cudaStream_t own = nullptr;
    require(cudaStreamCreate(&own));
    stream_ = {own, cudaStreamDestroy};
#endif
    EXPECT_TRUE(gst_buffer_pool_set_config(pool_.get(), config));
    EXPECT_TRUE(gst_buffer_pool_set_active(pool_.get(), TRUE));
  }
  SlowNeighbour(const SlowNeighbour&) = delete;
  SlowNeighbour& operator=(const SlowNeighbour&) = delete;
  ~SlowNeighbour() {
    gst_buffer_pool_set_active(pool_.get(), FALSE);
  }

  cudaStream_t stream() const {
    return stream_.get();
  }

  /// Half of the frame is still to be written when this returns.
  Buffer produce(int value) {
    GstBuffer* acquired = nullptr;
    EXPECT_EQ(gst_buffer_pool_acquire_buffer(pool_.get(), &acquired, nullptr), GST_FLOW_OK);
    Buffer frame(acquired);
    std::uint8_t* data = device_address(frame, GST_MAP_WRITE);
    const std::size_t size = gst_buffer_get_size(acquired);
    require(cudaMemsetAsync(data, value, size / 2, stream_.get()));
    dawdle();
    require(cudaMemsetAsync(data + size / 2, value, size - size / 2, stream_.get()));
    return frame;
  }

  /// A copy of the frame, which is still to be read when this returns. Both have one layout.
  Buffer consume(const Buffer& frame) {
    Buffer copy = produce(0);
    require(cudaMemcpyAsync(device_address(copy, GST_MAP_WRITE),
                            device_address(frame, GST_MAP_READ), gst_buffer_get_size(frame.get()),
                            cudaMemcpyDeviceToDevice, stream_.get()));
    return copy;
  }

 private:
  void dawdle() {
    const auto sleep = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); };
    require(cudaLaunchHostFunc(stream_.get(), sleep, nullptr));
  }

  Owned<GstBufferPool> pool_;
  std::shared_ptr<CUstream_st> stream_;
};

class ApplicationCuda : public ElementTest {
 public:
  Clip pictures_of(const std::vector<Buffer>& buffers) const {
    Clip pictures;
    for (const Buffer& buffer : buffers) pictures.push_back(picture_of(buffer, info));
    return pictures;
  }

  const VideoInfo info{"NV12", 70, 46};
};

TEST_P(ApplicationCuda, ItsContextIsUsedAndLetGo) {
  const CudaContext own = wrap_primary_context();
  {
    const std::string on_device = std::string(" ! ") + kCudaCaps + " ! ";
    Pipeline pipeline(kFeed + (" ! cudaupload" + on_device + "cumedian ! " + keeper()), hardware(),
                      Context::own);
    gst_element_set_context(pipeline.root(),
                            Owned<GstContext>(gst_context_new_cuda_context(own.get())).get());
    const Clip clip = noise_clip(info, kFramesPushed);
    pipeline.run(clip);
    EXPECT_TRUE(is_filtered(pipeline.take_pictures(info), MedianSettings{}, clip));
    EXPECT_EQ(pipeline.total_stats().uploads, 0U);
    EXPECT_TRUE(pipeline.take_messages(GST_MESSAGE_HAVE_CONTEXT).empty());
  }
  EXPECT_EQ(GST_OBJECT_REFCOUNT_VALUE(own.get()), 1);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
}

TEST_P(ApplicationCuda, TheThreadsCurrentContextIsLeftAsItWas) {
  const auto expect_left_alone = [&] {
    CUcontext before = current_context();
    const Picture picture = noise(info);
    Buffer output;
    {
      Harness harness("cumedian", hardware(), Context::own);
      EXPECT_EQ(current_context(), before);
      output = harness.process(picture);
      EXPECT_EQ(current_context(), before);
    }
    EXPECT_TRUE(is_filtered(picture_of(output, info), MedianSettings{}, picture));
    output.reset();
    EXPECT_EQ(current_context(), before);
  };
  const CudaContext own = separate_context();
  std::thread([&] {
    {
      const Pushed pushed(own);
      expect_left_alone();
    }
    EXPECT_EQ(current_context(), nullptr);
    expect_left_alone();
  }).join();
}

TEST_P(ApplicationCuda, AProducerThatHasNotFinishedIsAwaited) {
  for (const bool same_context : {true, false}) {
    for (const char* output_caps : {kSystemCaps, kCudaCaps}) {
      SCOPED_TRACE(std::string(same_context ? "same context, " : "other context, ") + output_caps);
      const CudaContext context =
          same_context ? cuda_context_in(shared_context()) : separate_context();
      const Pushed pushed(context);
      SlowNeighbour producer(context, info);
      Harness harness("cumedian", hardware());
      harness.require_output_caps(output_caps);
      harness.set_input_caps(caps_text(info, kCudaCaps));
      // With the pools full, no allocation waits for the device and so hides a missing wait.
      std::vector<Buffer> outputs(kFramesPushed);
      for (Buffer& output : outputs) output = harness.process(producer.produce(0));
      outputs.clear();

      Clip expected;
      for (int frame = 1; frame <= kFramesPushed; ++frame) {
        outputs.push_back(harness.process(producer.produce(frame)));
        expected.push_back(flat(info, frame));
      }
      EXPECT_TRUE(is_same(pictures_of(outputs), expected));
      EXPECT_EQ(harness.total_stats().uploads, same_context ? 0U : 2U * kFramesPushed);
    }
  }
}

TEST_P(ApplicationCuda, AConsumerThatHasNotFinishedIsAwaited) {
  const CudaContext context = cuda_context_in(shared_context());
  const Pushed pushed(context);
  SlowNeighbour consumer(context, info);
  Harness harness("cumedian", hardware());
  harness.require_output_caps(kCudaCaps);
  const Clip clip = noise_clip(info, kFramesPushed);
  std::vector<Buffer> copies;
  for (const Picture& picture : clip) copies.push_back(consumer.consume(harness.process(picture)));
  EXPECT_TRUE(is_filtered(pictures_of(copies), MedianSettings{}, clip));
}

// GStreamer's rule for memory without a stream: a reader on any stream need not wait.
TEST_P(ApplicationCuda, OutputIsCompleteWhenItIsPushed) {
  const CudaContext context = cuda_context_in(shared_context());
  const Pushed pushed(context);
  SlowNeighbour producer(context, info);
  Harness harness("cumedian", hardware());
  harness.require_output_caps(kCudaCaps);
  harness.set_input_caps(caps_text(info, kCudaCaps));
  cudaStream_t created = nullptr;
  require(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking));
  const std::shared_ptr<CUstream_st> unrelated(created, cudaStreamDestroy);

  for (int frame = 1; frame <= kFramesPushed; ++frame) {
    const Buffer output = harness.process(producer.produce(frame));
#if GST_CHECK_VERSION(1, 24, 0)
    EXPECT_FALSE(GST_MEMORY_FLAG_IS_SET(gst_buffer_peek_memory(output.get(), 0),
                                        GST_CUDA_MEMORY_TRANSFER_NEED_SYNC));
#endif
    const FrameLayout layout = layout_of(output.get(), info);
    Bytes bytes(layout.size);
    require(cudaMemcpyAsync(bytes.data(), device_address(output, GST_MAP_READ), bytes.size(),
                            cudaMemcpyDeviceToHost, created));
    require(cudaStreamSynchronize(created));
    EXPECT_TRUE(is_same(unpack(bytes, info, layout), flat(info, frame)));
  }
}

#if GST_CHECK_VERSION(1, 24, 0)
/// Answers the allocation query as cudaconvert and the encoders do.
GstPadProbeReturn offer_pool_on(GstPad* /*pad*/, GstPadProbeInfo* probe, gpointer stream) {
  GstQuery* query = GST_PAD_PROBE_INFO_QUERY(probe);
  if (GST_QUERY_TYPE(query) != GST_QUERY_ALLOCATION) return GST_PAD_PROBE_OK;
  GstCaps* caps = nullptr;
  gst_query_parse_allocation(query, &caps, nullptr);
  const Owned<GstBufferPool> pool(gst_cuda_buffer_pool_new(GST_CUDA_STREAM(stream)->context));
  GstStructure* config = gst_buffer_pool_get_config(pool.get());
  gst_buffer_pool_config_set_params(config, caps, 1 << 20, 0, 0);
  gst_buffer_pool_config_set_cuda_stream(config, GST_CUDA_STREAM(stream));
  gst_buffer_pool_set_config(pool.get(), config);
  gst_query_add_allocation_pool(query, pool.get(), 1 << 20, 0, 0);
  return GST_PAD_PROBE_HANDLED;
}

TEST_P(ApplicationCuda, BetweenNeighboursWithStreamsTheHostDoesNotWait) {
  const CudaContext context = cuda_context_in(shared_context());
  const Pushed pushed(context);
  SlowNeighbour producer(context, info);
  const std::shared_ptr<GstCudaStream> downstream(gst_cuda_stream_new(context.get()),
                                                  gst_cuda_stream_unref);
  Harness harness("cumedian ! cublur", hardware());
  gst_pad_add_probe(harness.get()->sinkpad, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM, offer_pool_on,
                    downstream.get(), nullptr);
  harness.require_output_caps(kCudaCaps);
  harness.set_input_caps(caps_text(info, kCudaCaps));
  Clip expected;
  std::vector<Buffer> outputs;
  for (int frame = 1; frame <= kFramesPushed; ++frame) {
    outputs.push_back(harness.process(producer.produce(frame)));
    expected.push_back(flat(info, frame));
  }
  EXPECT_TRUE(is_same(pictures_of(outputs), expected));
  outputs.clear();

  // The producer's stream cannot go on until the frame has come out.
  Buffer input = producer.produce(99);
  std::promise<void> has_come_out;
  std::future<void> gate = has_come_out.get_future();
  const auto wait_at = [](void* future) {
    const auto status = static_cast<std::future<void>*>(future)->wait_for(std::chrono::seconds(10));
    EXPECT_EQ(status, std::future_status::ready);
  };
  require(cudaLaunchHostFunc(producer.stream(), wait_at, &gate));
  const Buffer output = harness.process(std::move(input));
  has_come_out.set_value();
  EXPECT_TRUE(is_same(picture_of(output, info), flat(info, 99)));
}
#endif

INSTANTIATE_TEST_SUITE_P(, ApplicationCuda, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
