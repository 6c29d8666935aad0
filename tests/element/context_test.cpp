// SPDX-License-Identifier: LGPL-2.1-or-later
// Which CUDA context the elements take, and which they offer.
#include <sys/wait.h>
#include <unistd.h>

#include <list>

#include "tests/element/support/checks.h"
#include "tests/element/support/cuda.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

/// The one that the element works in, as it tells its neighbours.
CudaContext context_of(GstElement* element) {
  const Owned<GstQuery> query(gst_query_new_context(GST_CUDA_CONTEXT_TYPE));
  const Owned<GstPad> pad(gst_element_get_static_pad(element, "sink"));
  GstContext* answer = nullptr;
  if (gst_pad_query(pad.get(), query.get()) != FALSE) gst_query_parse_context(query.get(), &answer);
  return answer != nullptr ? cuda_context_in(answer) : CudaContext(nullptr, gst_object_unref);
}

class Contexts : public ElementTest {
 public:
  const VideoInfo info{"NV12", 70, 46};
  const std::string source = "videotestsrc num-buffers=3 ! " + caps_text(info) + " ! ";
  const std::string upload = std::string("cudaupload name=other ! ") + kCudaCaps + " ! ";
};

TEST_P(Contexts, PipelinesThatAreToldNothingShareThePrimaryOne) {
  std::list<Pipeline> pipelines;
  for (const std::string& elements :
       {std::string("cumedian name=ours"), upload + "queue ! cublur ! cumedian name=ours",
        std::string("cumedian name=ours ! queue ! cudadownload")}) {
    Pipeline& pipeline =
        pipelines.emplace_back(source + elements + " ! fakesink", hardware(), Context::own);
    pipeline.run();
    EXPECT_EQ(context_of(pipeline.element("ours")), cuda_context_in(shared_context())) << elements;
    EXPECT_EQ(pipeline.take_messages(GST_MESSAGE_HAVE_CONTEXT).size(), 1U) << elements;
  }
  EXPECT_EQ(gst_cuda_context_get_handle(cuda_context_in(shared_context()).get()),
            gst_cuda_context_get_handle(wrap_primary_context().get()));
}

TEST_P(Contexts, PipelinesLetGoOfIt) {
  const CudaContext context = cuda_context_in(shared_context());
  const int before = GST_OBJECT_REFCOUNT_VALUE(context.get());
  for (const std::string& start : {source, source + upload}) {
    Pipeline(start + "cumedian ! fakesink", hardware(), Context::own).run();
  }
  EXPECT_EQ(GST_OBJECT_REFCOUNT_VALUE(context.get()), before);
}

TEST_P(Contexts, TheApplicationsAnswerComesBeforeTheOffer) {
  const CudaContext own = separate_context();
  const Owned<GstContext> answer(gst_context_new_cuda_context(own.get()));
  Pipeline pipeline(source + upload + "cumedian ! fakesink", hardware(), Context::own);
  const auto reply = [](GstBus*, GstMessage* message, gpointer context) {
    if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_NEED_CONTEXT) {
      gst_element_set_context(GST_ELEMENT(message->src), static_cast<GstContext*>(context));
    }
    return GST_BUS_PASS;
  };
  gst_bus_set_sync_handler(GST_ELEMENT_BUS(pipeline.root()), reply, answer.get(), nullptr);
  pipeline.run();
  EXPECT_EQ(context_of(pipeline.element("other")), own);
  EXPECT_EQ(context_of(pipeline.filter()), own);
}

TEST_P(Contexts, ANeighboursComesBeforeThePrimaryOne) {
  const CudaContext own = separate_context();
  Pipeline pipeline(source + upload + "cublur ! cumedian name=ours ! cudadownload ! fakesink",
                    hardware(), Context::own);
  gst_element_set_context(pipeline.element("other"),
                          Owned<GstContext>(gst_context_new_cuda_context(own.get())).get());
  pipeline.run();
  EXPECT_EQ(context_of(pipeline.element("ours")), own);
  EXPECT_EQ(pipeline.total_stats().uploads, 0U);
}

TEST_P(Contexts, AFilterOnTheCpuOffersNone) {
  const Pipeline pipeline(source + "cumedian backend=cpu ! fakesink", hardware(), Context::own);
  EXPECT_EQ(context_of(pipeline.filter()), nullptr);
}

TEST_P(Contexts, InputFromAnotherGoesThroughTheHost) {
  constexpr unsigned kFrames = 10;
  const Clip clip = noise_clip(info, kFrames);
  const Clip expected = checked_cpu_result({MedianSettings{}, BoxBlurSettings{}}, clip);
  const Owned<GstContext> other(gst_context_new_cuda_context(separate_context().get()));
  for (const char* media_type : {kCudaCaps, kSystemCaps}) {
    SCOPED_TRACE(media_type);
    Harness producer("cumedian", hardware(), other.get());
    producer.require_output_caps(media_type);
    Harness consumer("cuboxblur", hardware());
    consumer.set_input_caps(caps_text(info, media_type));
    Clip results;
    for (const Picture& picture : clip) {
      results.push_back(picture_of(consumer.process(producer.process(picture)), info));
    }
    EXPECT_TRUE(is_same(results, expected));
    EXPECT_EQ(consumer.total_stats().uploads, kFrames);
  }
}

TEST_P(Contexts, AForkedChildThatCannotUseItTakesTheCpu) {
  const Picture picture = noise(info);
  const pid_t child = fork();
  if (child == 0) {
    postpone_watchdog();
    Harness harness("cumedian", Hardware::cpu, Context::own);
    gst_element_set_state(harness.filter(), GST_STATE_READY);
    harness.set("backend", "auto");
    gst_element_set_state(harness.filter(), GST_STATE_PLAYING);
    _exit(is_filtered(harness.result_of(picture), MedianSettings{}, picture) ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

INSTANTIATE_TEST_SUITE_P(, Contexts, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
