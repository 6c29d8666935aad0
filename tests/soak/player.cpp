// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/soak/player.h"

#include <gst/app/app.h>
#include <gst/video/video.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "filters/common/filter.h"
#include "tests/soak/random_property.h"

namespace cufilters::test {
namespace {

constexpr int kFramesPerChange = 16;
constexpr int kFramesPerSeek = 200;
constexpr GstClockTime kFrameTime = GST_SECOND / 25;
constexpr GstClockTime kStall = 60 * GST_SECOND;

constexpr std::array kFormats{"NV12", "I420", "GRAY8",     "GRAY16_LE",
                              "BGRA", "RGB",  "P010_10LE", "YUY2"};

/// In every fourth, frames cross from one filter's thread to another's.
std::string describe_filters(int number, const std::string& backend) {
  const auto filter = [&](int index, const std::string& name) {
    return filter_list().at(index % filter_list().size()).names.factory +
           (" name=" + name + " backend=" + backend);
  };
  std::string first = filter(number, "first");
  if (number % 4 != 1) return first;
  return first + " ! queue max-size-buffers=3 ! " + filter(number + 3, "second");
}

/// A seek or a state change has no timeout of its own. Once the other players are done, SIGALRM
/// ends a run in which one has deadlocked.
void postpone_alarm() {
  alarm(2 * kStall / GST_SECOND);
}

/// Two frames in three have a face, which moves.
GstPadProbeReturn add_face(GstPad* /*pad*/, GstPadProbeInfo* probe, gpointer /*data*/) {
  GstBuffer* frame = gst_buffer_make_writable(GST_PAD_PROBE_INFO_BUFFER(probe));
  GST_PAD_PROBE_INFO_DATA(probe) = frame;
  const guint64 number = GST_BUFFER_PTS(frame) / kFrameTime;
  if (number % 3 != 0) {
    gst_buffer_add_video_region_of_interest_meta(frame, "face", number % 61, number % 37, 15, 19);
  }
  return GST_PAD_PROBE_OK;
}

}  // namespace

Player::Player(int number, const std::string& backend, unsigned seed)
    : dice_(seed), description_(describe_filters(number, backend)) {
  const std::string launch = "videotestsrc name=source pattern=snow ! capsfilter name=format ! " +
                             description_ + " ! appsink name=sink sync=false max-buffers=4";
  GError* failure = nullptr;
  GstElement* parsed =
      gst_parse_launch_full(launch.c_str(), nullptr, GST_PARSE_FLAG_FATAL_ERRORS, &failure);
  if (const Owned<GError> error{failure}) fail(error->message);
  pipeline_.reset(GST_ELEMENT(gst_object_ref_sink(parsed)));

  filters_ = {element("first"), element("second")};
  std::erase(filters_, nullptr);
  gst_bus_set_sync_handler(GST_ELEMENT_BUS(pipeline_.get()), on_message, this, nullptr);
  gst_pad_add_probe(Owned<GstPad>(gst_element_get_static_pad(element("source"), "src")).get(),
                    GST_PAD_PROBE_TYPE_BUFFER, add_face, nullptr, nullptr);
}

Player::~Player() {
  gst_element_set_state(pipeline_.get(), GST_STATE_NULL);
}

Owned<GstContext> Player::cuda_context() const {
  return Owned<GstContext>(gst_element_get_context(filters_.front(), "gst.cuda.context"));
}

void Player::set_context(GstContext* context) {
  gst_element_set_context(pipeline_.get(), context);
}

void Player::play(std::int64_t frames) {
  start();
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    if (dice_.one_in(kFramesPerChange)) {
      change_random_property(dice_.pick(filters_), dice_);
      ++tally_.changes;
    }
    if (dice_.one_in(kFramesPerSeek)) seek();
    // A frame follows every seek. If an element stops while the new segment is on its way,
    // GStreamer can take that for a stream error.
    read_next_frame();
  }
  stop();
}

GstBusSyncReply Player::on_message(GstBus* /*bus*/, GstMessage* message, gpointer player) {
  const Owned<GstMessage> dropped(message);
  if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR) {
    GError* error = nullptr;
    gst_message_parse_error(message, &error, nullptr);
    Player& self = *static_cast<Player*>(player);
    const std::scoped_lock lock(self.error_mutex_);
    self.error_ += std::string(Owned<GError>(error)->message) + ' ';
  }
  return GST_BUS_DROP;
}

GstElement* Player::element(const char* name) const {
  // The pipeline keeps it alive.
  return Owned<GstElement>(gst_bin_get_by_name(GST_BIN(pipeline_.get()), name)).get();
}

void Player::start() {
  postpone_alarm();
  const char* format = dice_.pick(kFormats);
  const int width = dice_.between(33, 80);
  const int height = dice_.between(17, 48);
  const Owned<GstCaps> caps(gst_caps_new_simple(
      "video/x-raw", "format", G_TYPE_STRING, format, "width", G_TYPE_INT, width, "height",
      G_TYPE_INT, height, "framerate", GST_TYPE_FRACTION, 25, 1, nullptr));
  g_object_set(element("format"), "caps", caps.get(), nullptr);
  if (gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING) == GST_STATE_CHANGE_FAILURE) {
    throw_posted_error();
    fail("it did not start");
  }
  next_time_ = 0;
  ++tally_.starts;
}

void Player::read_next_frame() {
  const Owned<GstSample> sample(
      gst_app_sink_try_pull_sample(GST_APP_SINK(element("sink")), kStall));
  throw_posted_error();
  if (!sample) fail("it has stalled");

  GstBuffer* frame = gst_sample_get_buffer(sample.get());
  if (GST_BUFFER_PTS(frame) != next_time_) {
    fail("frame " + std::to_string(GST_BUFFER_PTS(frame) / kFrameTime) + " came instead of " +
         std::to_string(next_time_ / kFrameTime));
  }
  // Unread frames, in runs long enough for early downloads to stop, take other paths.
  if (tally_.frames % 128 < 96) {
    std::uint8_t first_byte = 0;
    if (gst_buffer_extract(frame, 0, &first_byte, 1) != 1) fail("a frame cannot be read");
  }
  next_time_ += kFrameTime;
  ++tally_.frames;
}

void Player::seek() {
  postpone_alarm();
  // A seek must not overlap the state change that a start or the last seek began.
  if (gst_element_get_state(pipeline_.get(), nullptr, nullptr, kStall) !=
      GST_STATE_CHANGE_SUCCESS) {
    fail("it does not reach PLAYING");
  }
  next_time_ = dice_.between(0, 10'000) * kFrameTime;
  if (gst_element_seek_simple(pipeline_.get(), GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
                              static_cast<gint64>(next_time_)) == FALSE) {
    fail("a seek was refused");
  }
  ++tally_.seeks;
}

void Player::stop() {
  if (gst_element_set_state(pipeline_.get(), GST_STATE_NULL) != GST_STATE_CHANGE_SUCCESS) {
    fail("it did not stop");
  }
  throw_posted_error();
  // Until it starts again, appsink keeps its last frame, and so the streams of that frame's maker.
  for (const GstState state : {GST_STATE_PAUSED, GST_STATE_NULL}) {
    gst_element_set_state(element("sink"), state);
  }
}

void Player::throw_posted_error() {
  const std::scoped_lock lock(error_mutex_);
  if (!error_.empty()) fail(error_);
}

void Player::fail(const std::string& what) const {
  throw std::runtime_error(description_ + ", after " + std::to_string(tally_.frames) +
                           " frames: " + what);
}

}  // namespace cufilters::test
