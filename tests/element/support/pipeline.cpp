// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/pipeline.h"

#include <gst/app/app.h>

namespace cufilters::test {

std::string keeper(const std::string& name) {
  return "appsink name=" + name + " sync=false wait-on-eos=false enable-last-sample=false";
}

Pipeline::Pipeline(const std::string& description, Hardware hardware, Context context)
    : Bin(parse_pipeline(description), hardware, context) {}

bool Pipeline::try_run() {
  if (gst_element_set_state(root(), GST_STATE_PLAYING) == GST_STATE_CHANGE_FAILURE) return false;
  if (!wait_for(static_cast<GstMessageType>(GST_MESSAGE_EOS | GST_MESSAGE_ERROR))) {
    fail("the pipeline hangs");
  }
  return !take_messages(GST_MESSAGE_EOS).empty();
}

void Pipeline::run() {
  if (!try_run()) fail("the pipeline failed");
}

void Pipeline::run(const std::vector<Picture>& pictures) {
  GstAppSrc* feed = GST_APP_SRC(element("feed"));
  gst_app_src_set_caps(feed, parse_caps(caps_text(pictures.at(0).info)).get());
  // A source that has been stopped refuses buffers until it starts again.
  if (gst_element_set_state(root(), GST_STATE_PAUSED) == GST_STATE_CHANGE_FAILURE) {
    fail("the pipeline did not start");
  }
  GstClockTime time = 0;
  for (const Picture& picture : pictures) {
    Buffer buffer = buffer_of(picture);
    GST_BUFFER_PTS(buffer.get()) = time;
    GST_BUFFER_DURATION(buffer.get()) = kFrameTime;
    gst_app_src_push_buffer(feed, buffer.release());
    time += kFrameTime;
  }
  gst_app_src_end_of_stream(feed);
  run();
}

void Pipeline::stop() {
  if (gst_element_set_state(root(), GST_STATE_NULL) != GST_STATE_CHANGE_SUCCESS) {
    fail("the pipeline did not stop");
  }
}

std::vector<Picture> Pipeline::take_pictures(const VideoInfo& info, const std::string& sink) {
  std::vector<Picture> pictures;
  while (
      const Owned<GstSample> sample{gst_app_sink_try_pull_sample(GST_APP_SINK(element(sink)), 0)}) {
    const Buffer buffer(gst_buffer_ref(gst_sample_get_buffer(sample.get())));
    pictures.push_back(picture_of(buffer, info));
  }
  return pictures;
}

bool Pipeline::has_cuda_caps(const std::string& name, const char* pad) const {
  const Owned<GstPad> found(gst_element_get_static_pad(element(name), pad));
  const Owned<GstCaps> caps(gst_pad_get_current_caps(found.get()));
  return caps && gst_caps_is_subset(caps.get(), parse_caps(kCudaCaps).get()) != FALSE;
}

}  // namespace cufilters::test
