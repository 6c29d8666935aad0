// SPDX-License-Identifier: LGPL-2.1-or-later
// GLMemory in and out: through CUDA's interop on an NVIDIA GPU, and else by mapping.
#include "tests/element/support/checks.h"
#include "tests/element/support/fixture.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/offered_pool.h"
#include "tests/element/support/pipeline.h"
#include "tests/element/support/textures.h"
#include "tests/support/environment.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

constexpr unsigned kFrames = 4;

const std::string kTextureSource = "gltestsrc pattern=snow num-buffers=" + std::to_string(kFrames);

Owned<GstPad> pad_of(GstElement* element, const char* name) {
  return Owned<GstPad>(gst_element_get_static_pad(element, name));
}

bool allows(const Owned<GstCaps>& caps, const std::string& text) {
  return caps && gst_caps_can_intersect(caps.get(), parse_caps(text).get()) != FALSE;
}

bool puts_out(GstElement* element, const std::string& caps) {
  return allows(Owned<GstCaps>(gst_pad_get_current_caps(pad_of(element, "src").get())), caps);
}

bool has_gl_display(GstElement* element) {
  return Owned<GstContext>(gst_element_get_context(element, GST_GL_DISPLAY_CONTEXT_TYPE)) !=
         nullptr;
}

class Gl : public ElementTest {
 public:
  static void SetUpTestSuite() { choose_headless_gl(); }

  static bool has_interop() {
    static const bool nvidia_draws = Canvas().is_nvidia();
    return nvidia_draws && hardware() == Hardware::cuda;
  }

  /// What so many frames add to `uploads` when they come in textures, or to `downloads` when
  /// they leave in them.
  static unsigned texture_copies(unsigned frames) {
    return has_interop() ? 0 : host_copies(frames);
  }
  static unsigned host_copies(unsigned frames) { return on_gpu() ? frames : 0; }

  static void expect_copies(const Bin& bin, unsigned uploads, unsigned downloads) {
    EXPECT_EQ(bin.total_stats().uploads, uploads);
    EXPECT_EQ(bin.total_stats().downloads, downloads);
  }

  const VideoInfo info{"NV12", 37, 23};
  const VideoInfo rgba{"RGBA", 71, 45};

 protected:
  void SetUp() override {
    ElementTest::SetUp();
    if (IsSkipped() || HasFailure()) return;
    if (!has_interop() && hardware() == Hardware::cuda) {
      ASSERT_EQ(number_from_environment("CUFILTERS_REQUIRE_GPU", 0), 0)
          << "CUFILTERS_REQUIRE_GPU is set, but the GL context is not NVIDIA's";
    }
  }
};

/// A harness on the canvas's display. Its filters draw in a context of their own.
class GlHarness : public Harness {
 public:
  GlHarness(const Canvas& canvas, const std::string& description, Hardware hardware,
            const char* output_caps = kGlCaps)
      : Harness(description, hardware), canvas_(canvas) {
    canvas.lend_display_to(root());
    require_output_caps(output_caps);
  }

  Buffer process_textures(const Picture& picture) {
    set_input_caps(caps_text(picture.info, kGlCaps));
    return process(canvas_.textures_of(picture));
  }

  /// Each result is let go before the next frame, so its textures are used again.
  Clip results_of(const Clip& clip, const VideoInfo& output) {
    Clip results;
    for (const Picture& picture : clip) {
      results.push_back(picture_in_textures(process_textures(picture), output));
    }
    return results;
  }

 private:
  const Canvas& canvas_;
};

TEST_P(Gl, EveryOfferedFormatWorksAsTheCapsChange) {
  const Canvas canvas;
  GlHarness harness(canvas, "cumedian", hardware());
  const Owned<GstCaps> offer(gst_pad_get_pad_template_caps(pad_of(harness.filter(), "sink").get()));
  for (const char* format : {"RGBA", "GRAY8", "NV12"}) {
    EXPECT_TRUE(allows(offer, caps_text(VideoInfo(format, 8, 8), kGlCaps))) << format;
  }

  for (const VideoFormat& format : all_formats()) {
    for (const VideoInfo& video : {VideoInfo(format.name, 37, 23), VideoInfo(format.name, 1, 1),
                                   VideoInfo(format.name, 70, 46)}) {
      if (!allows(offer, caps_text(video, kGlCaps))) continue;
      const Stats before = harness.total_stats();
      const Clip clip = noise_clip(video, 2);
      EXPECT_TRUE(is_filtered(harness.results_of(clip, video), MedianSettings{}, clip));
      SCOPED_TRACE(describe(video));
      expect_copies(harness, before.uploads + texture_copies(2),
                    before.downloads + texture_copies(2));
    }
  }
}

TEST_P(Gl, EveryFilterMatchesItsDefinition) {
  const Canvas canvas;
  const Clip clip = noise_clip(rgba, kFrames);
  for (const Settings& settings : every_filter()) {
    GlHarness harness(canvas, describe(settings), hardware());
    EXPECT_TRUE(is_filtered(harness.results_of(clip, rgba), settings, clip));
    expect_copies(harness, texture_copies(kFrames), texture_copies(kFrames));
  }
}

TEST_P(Gl, GrayTexturesAreMadeFromColouredOnes) {
  const Canvas canvas;
  const Clip clip = noise_clip(rgba, kFrames);
  GlHarness harness(canvas, "cugray", hardware(), "video/x-raw(memory:GLMemory),format=GRAY8");
  EXPECT_TRUE(is_filtered(harness.results_of(clip, output_of(GrayConversion{}, rgba)),
                          GrayConversion{}, clip));
  expect_copies(harness, texture_copies(kFrames), texture_copies(kFrames));
}

TEST_P(Gl, ASinkThatTakesAnythingGetsSystemMemory) {
  const Canvas canvas;
  GlHarness harness(canvas, "cumedian", hardware(), "ANY");
  const Picture picture = noise(info, 1);
  const Buffer output = harness.process_textures(picture);
  EXPECT_TRUE(is_filtered(picture_of(output, info), MedianSettings{}, picture));
  EXPECT_TRUE(gst_caps_is_equal(harness.output_caps().get(), parse_caps(caps_text(info)).get()));
  EXPECT_EQ(gst_buffer_get_gl_sync_meta(output.get()), nullptr);
  expect_copies(harness, texture_copies(1), host_copies(1));
}

TEST_P(Gl, TheKindOfMemoryMayChangeWhilePlaying) {
  const Canvas canvas;
  GlHarness harness(canvas, "cumedian", hardware());
  const Clip clip = noise_clip(info, 3);
  Clip results;
  results.push_back(picture_in_textures(harness.process(clip[0]), info));
  results.push_back(picture_in_textures(harness.process_textures(clip[1]), info));
  harness.require_output_caps(kSystemCaps);
  results.push_back(picture_of(harness.process_textures(clip[2]), info));
  EXPECT_TRUE(is_filtered(results, MedianSettings{}, clip));
  expect_copies(harness, host_copies(1) + texture_copies(2), texture_copies(2) + host_copies(1));
}

TEST_P(Gl, BytesThatAwaitTheirUploadAreTakenFromTheHost) {
  const Canvas canvas;
  GlHarness harness(canvas, "cumedian", hardware());
  harness.set_input_caps(caps_text(info, kGlCaps));
  const Picture picture = noise(info, 1);
  const Buffer output = harness.process(canvas.pending_textures_of(picture));
  EXPECT_TRUE(is_filtered(picture_in_textures(output, info), MedianSettings{}, picture));
  expect_copies(harness, host_copies(1), texture_copies(1));
}

TEST_P(Gl, TheOutputIsUploadedAndHasASyncPointOfItsOwn) {
  const Canvas canvas;
  GlHarness harness(canvas, "cumedian", hardware());
  const Buffer output = harness.process_textures(noise(rgba, 1));
  EXPECT_FALSE(GST_MEMORY_FLAG_IS_SET(gst_buffer_peek_memory(output.get(), 0),
                                      GST_GL_BASE_MEMORY_TRANSFER_NEED_UPLOAD));
  ASSERT_EQ(gst_buffer_get_n_meta(output.get(), GST_GL_SYNC_META_API_TYPE), 1U);
  const GstGLSyncMeta* meta = gst_buffer_get_gl_sync_meta(output.get());
  EXPECT_EQ(meta->context, gl_context_of(output));
  EXPECT_NE(meta->data, nullptr);
}

TEST_P(Gl, NeutralSettingsPassTheTexturesOn) {
  const Canvas canvas;
  GlHarness harness(canvas, "cumedian radius=0", hardware());
  harness.set_input_caps(caps_text(info, kGlCaps));
  const Picture picture = noise(info, 1);
  const Buffer input = canvas.textures_of(picture);
  EXPECT_EQ(gst_buffer_peek_memory(harness.process(share(input)).get(), 0),
            gst_buffer_peek_memory(input.get(), 0));

  harness.require_output_caps(kSystemCaps);
  const Buffer copy = harness.process(share(input));
  EXPECT_FALSE(gst_is_gl_memory(gst_buffer_peek_memory(copy.get(), 0)));
  EXPECT_TRUE(is_same(picture_of(copy, info), picture));
}

TEST_P(Gl, UpstreamIsOfferedTexturesWithSyncPoints) {
  const Canvas canvas;
  GlHarness harness(canvas, "cumedian", hardware(), kSystemCaps);
  harness.set_input_caps(caps_text(info, kGlCaps));
  EXPECT_TRUE(gst_query_find_allocation_meta(harness.propose_allocation().get(),
                                             GST_GL_SYNC_META_API_TYPE, nullptr));
  OfferedPool pool(harness);
  EXPECT_EQ(gl_context_of(pool.acquire())->display, canvas.context()->display);
}

TEST_P(Gl, TheApplicationsContextCanUseTheOutput) {
  const Canvas canvas;
  Harness harness("cumedian", hardware());
  canvas.lend_context_to(harness.root());
  harness.require_output_caps(kGlCaps);
  const Buffer output = harness.process(noise(info, 1));
  EXPECT_TRUE(gst_gl_context_can_share(gl_context_of(output), canvas.context()));
}

TEST_P(Gl, TexturesOutliveTheElementsThatUsedThem) {
  const Canvas canvas;
  const Picture picture = noise(info, 1);
  const Buffer input = canvas.textures_of(picture);
  for (int round = 0; round < 2; ++round) {
    Buffer output;
    {
      Harness harness("cumedian", hardware(), Context::own);
      canvas.lend_display_to(harness.root());
      harness.require_output_caps(kGlCaps);
      harness.set_input_caps(caps_text(info, kGlCaps));
      output = harness.process(share(input));
      expect_copies(harness, texture_copies(1), texture_copies(1));
    }
    EXPECT_TRUE(is_filtered(picture_in_textures(output, info), MedianSettings{}, picture));
  }
}

TEST_P(Gl, AnOverlayPassesBesideTextures) {
  Pipeline pipeline(
      kTextureSource + " ! textoverlay text=Hello ! cublur ! queue ! cumedian ! " + keeper(),
      hardware());
  pipeline.run();
  const Buffer frame = pipeline.take_buffer();
  ASSERT_TRUE(frame);
  EXPECT_NE(gst_buffer_get_video_overlay_composition_meta(frame.get()), nullptr);

  EXPECT_NO_THROW(Pipeline(
      kTextureSource + " ! textoverlay ! cublur ! gloverlaycompositor ! fakesink", hardware()));
}

TEST_P(Gl, AFilterFitsBetweenGlElements) {
  const LaplacianSettings settings{.drawing = {.scale = 2, .colormap = Colormap::brewer}};
  const std::string to_host = " ! glcolorconvert ! gldownload ! video/x-raw,format=RGBA ! ";
  Pipeline pipeline(kTextureSource + " ! " + caps_text(rgba, kGlCaps) + " ! tee name=source" +
                        " source. ! queue" + to_host + keeper("plain") + " source. ! queue ! " +
                        describe(settings) + to_host + keeper(),
                    hardware());
  pipeline.run();
  const Clip plain = pipeline.take_pictures(rgba, "plain");
  EXPECT_EQ(plain.size(), kFrames);
  EXPECT_TRUE(is_filtered(pipeline.take_pictures(rgba), settings, plain));
  expect_copies(pipeline, texture_copies(kFrames), texture_copies(kFrames));
}

TEST_P(Gl, FiltersInARowPassNoTexturesBetweenThem) {
  Pipeline pipeline(
      kTextureSource + " ! cumedian name=first ! queue ! cublur ! glcolorconvert ! fakesink",
      hardware());
  pipeline.run();
  EXPECT_TRUE(puts_out(pipeline.element("first"), kSystemCaps));
  expect_copies(pipeline, texture_copies(kFrames), texture_copies(kFrames));
}

TEST_P(Gl, AFilterBehindGlElementsDoesNotCostATripThroughTheHost) {
  Pipeline pipeline(
      kTextureSource + " ! cumedian name=first ! glupload ! gleffects ! cublur ! fakesink",
      hardware());
  pipeline.run();
  EXPECT_TRUE(puts_out(pipeline.element("first"), on_gpu() ? kGlCaps : kSystemCaps));
  EXPECT_EQ(pipeline.stats("first").downloads, texture_copies(kFrames));
}

TEST_P(Gl, OneBranchOfATeeCanDemandTextures) {
  Pipeline pipeline(kTextureSource + " ! cumedian name=first ! tee name=fork" +
                        " fork. ! queue ! cublur ! fakesink" +
                        " fork. ! queue ! glcolorconvert ! fakesink",
                    hardware());
  pipeline.run();
  EXPECT_TRUE(puts_out(pipeline.element("first"), kGlCaps));
}

// glupload is the front of glimagesink.
TEST_P(Gl, ANeighbourThatTakesBothGetsTexturesOnlyFromAGpu) {
  const Clip clip = noise_clip(rgba, kFrames);
  Pipeline pipeline(kFeed + std::string(" ! cumedian ! glupload ! gleffects ! gldownload ! ") +
                        "video/x-raw ! " + keeper(),
                    hardware());
  pipeline.run(clip);
  EXPECT_TRUE(puts_out(pipeline.filter(), on_gpu() ? kGlCaps : kSystemCaps));
  EXPECT_TRUE(is_filtered(pipeline.take_pictures(rgba), MedianSettings{}, clip));
  expect_copies(pipeline, host_copies(kFrames), texture_copies(kFrames));
}

TEST_P(Gl, AFilterOpensADisplayIfOnlyCapsAskForTextures) {
  const Clip clip = noise_clip(rgba, kFrames);
  Pipeline pipeline(kFeed + std::string(" ! cumedian name=first ! ") + kGlCaps + " ! " + keeper(),
                    hardware());
  pipeline.run(clip);
  EXPECT_TRUE(has_gl_display(pipeline.element("first")));
  EXPECT_TRUE(is_filtered(pipeline.take_pictures(rgba), MedianSettings{}, clip));
}

TEST_P(Gl, PipelinesWithoutGlElementsLeaveItAlone) {
  for (const char* format : {"RGBA", "GRAY8"}) {
    for (const char* rest :
         {"fakesink", "decodebin ! fakesink", "videoconvert ! fakesink", "cublur ! fakesink",
          "cublur backend=cpu ! fakesink",
          "tee name=t t. ! queue ! cublur backend=cpu ! fakesink t. ! queue ! fakesink"}) {
      SCOPED_TRACE(std::string(format) + " ! " + rest);
      Pipeline pipeline("videotestsrc num-buffers=1 ! " + caps_text(VideoInfo(format, 16, 16)) +
                            " ! cumedian name=first ! " + rest,
                        hardware());
      pipeline.run();
      EXPECT_TRUE(puts_out(pipeline.element("first"), kSystemCaps));
      EXPECT_FALSE(has_gl_display(pipeline.root()));
      EXPECT_FALSE(has_gl_display(pipeline.element("first")));
    }
  }
}

TEST_P(Gl, TheCpuBackEndDoesNotTemptADecoderToMakeTextures) {
  const Harness harness("cumedian backend=cpu", hardware());
  const Owned<GstCaps> decoder =
      parse_caps(std::string(kCudaCaps) + "; " + kGlCaps + "; " + kSystemCaps);
  const Owned<GstCaps> answer(gst_pad_peer_query_caps(harness.get()->srcpad, decoder.get()));
  EXPECT_TRUE(allows(answer, kSystemCaps));
  EXPECT_FALSE(allows(answer, kGlCaps));
}

class GlAndDeviceMemory : public Gl {};

TEST_P(GlAndDeviceMemory, EachBecomesTheOther) {
  const Canvas canvas;
  const Clip clip = noise_clip(info, kFrames);
  GlHarness harness(canvas, std::string("cumedian ! ") + kCudaCaps + " ! cuboxblur", hardware());
  EXPECT_TRUE(is_same(harness.results_of(clip, info),
                      checked_cpu_result({MedianSettings{}, BoxBlurSettings{}}, clip)));
  expect_copies(harness, texture_copies(kFrames), texture_copies(kFrames));
}

INSTANTIATE_TEST_SUITE_P(, Gl, testing::ValuesIn(all_hardware()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, GlAndDeviceMemory, testing::ValuesIn(gpu_hardware()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cufilters::test
