// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/pipeline.h"

#include <gst/app/app.h>

#include <utility>

namespace cufilters::test {

std::string keeper(const std::string& name) {
  return "appsink name=" + name + " sync=false wait-on-eos=false enable-last-sample=false";
}

void feed(GstElement* source, const VideoInfo& info, std::vector<Buffer> frames) {
  gst_app_src_set_caps(GST_APP_SRC(source), parse_caps(caps_text(info)).get());
  GstClockTime time = 0;
  for (Buffer& frame : frames) {
    frame->pts = std::exchange(time, time + kFrameTime);
    frame->duration = kFrameTime;
    gst_app_src_push_buffer(GST_APP_SRC(source), frame.release());
  }
  gst_app_src_end_of_stream(GST_APP_SRC(source));
}

void feed(GstElement* source, const std::vector<Picture>& pictures) {
  std::vector<Buffer> frames;
  frames.reserve(pictures.size());
  for (const Picture& picture : pictures) frames.push_back(buffer_of(picture));
  feed(source, pictures.at(0).info, std::move(frames));
}

Pipeline::Pipeline(const std::string& description, Hardware hardware, Context context)
    : Bin(parse_pipeline(description), hardware, context) {}

bool Pipeline::try_run() {
  return gst_element_set_state(root(), GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE &&
         reaches_end();
}

bool Pipeline::reaches_end() {
  if (!wait_for(static_cast<GstMessageType>(GST_MESSAGE_EOS | GST_MESSAGE_ERROR))) {
    fail("the pipeline hangs");
  }
  // A source's end of stream can follow another element's error.
  const bool ended = !take_messages(GST_MESSAGE_EOS).empty();
  return ended && !wait_for(GST_MESSAGE_ERROR, 0);
}

void Pipeline::run() {
  if (!try_run()) fail("the pipeline failed");
}

void Pipeline::run(const std::vector<Picture>& pictures) {
  // A source that has been stopped refuses buffers until it starts again.
  if (gst_element_set_state(root(), GST_STATE_PAUSED) == GST_STATE_CHANGE_FAILURE) {
    fail("the pipeline did not start");
  }
  feed(element("feed"), pictures);
  run();
}

void Pipeline::wait_for_end() {
  if (!reaches_end()) fail("the pipeline failed");
}

void Pipeline::stop() {
  if (gst_element_set_state(root(), GST_STATE_NULL) != GST_STATE_CHANGE_SUCCESS) {
    fail("the pipeline did not stop");
  }
}

std::vector<Picture> Pipeline::take_pictures(const VideoInfo& info, const std::string& sink) {
  std::vector<Picture> pictures;
  while (const Buffer buffer = take_buffer(sink)) pictures.push_back(picture_of(buffer, info));
  return pictures;
}

Buffer Pipeline::take_buffer(const std::string& sink) {
  const Owned<GstSample> sample(gst_app_sink_try_pull_sample(GST_APP_SINK(element(sink)), 0));
  return Buffer(sample ? gst_buffer_ref(gst_sample_get_buffer(sample.get())) : nullptr);
}

bool Pipeline::has_cuda_caps(const std::string& name, const char* pad) const {
  const Owned<GstPad> found(gst_element_get_static_pad(element(name), pad));
  const Owned<GstCaps> caps(gst_pad_get_current_caps(found.get()));
  return caps && gst_caps_is_subset(caps.get(), parse_caps(kCudaCaps).get()) != FALSE;
}

}  // namespace cufilters::test
