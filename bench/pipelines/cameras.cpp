// SPDX-License-Identifier: LGPL-2.1-or-later
// A camera server's start: many pipelines in a process that knows nothing of CUDA.
#include <gst/gst.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

#include "bench/markdown.h"
#include "bench/pipelines/chain.h"
#include "bench/pipelines/posted_error.h"
#include "bench/pipelines/program_output.h"
#include "gst/support/refs.h"
#include "tests/support/poll.h"

namespace cufilters::bench {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr const char* kCamera =
    "videotestsrc is-live=true pattern=black "
    "! video/x-raw,format=NV12,width=1920,height=1080,framerate=30/1";

/// Of the whole first GPU. Asking CUDA itself would make the context that is to be measured.
double device_gigabytes() {
  const std::string mebibytes =
      output_of("nvidia-smi --id=0 --query-gpu=memory.used --format=csv,noheader,nounits");
  return std::stod(mebibytes) * (1 << 20) / 1e9;
}

class Camera {
 public:
  explicit Camera(const std::string& source) {
    const std::string description =
        source + " ! " + chain_on("cuda") + " ! fakesink name=sink sync=true signal-handoffs=true";
    g_autoptr(GError) error = nullptr;
    pipeline_.reset(
        gst_parse_launch_full(description.c_str(), nullptr, GST_PARSE_FLAG_FATAL_ERRORS, &error));
    if (!pipeline_) throw std::runtime_error(error->message);
    const gst::Ref<GstElement> sink(gst_bin_get_by_name(GST_BIN(pipeline_.get()), "sink"));
    g_signal_connect(sink.get(), "handoff", G_CALLBACK(read_frame), &frames_);
    gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING);
  }
  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;
  ~Camera() { gst_element_set_state(pipeline_.get(), GST_STATE_NULL); }

  void wait_for_frames(int count) const {
    const bool came = test::poll_until(std::chrono::milliseconds(1), [&] {
      throw_posted_error(pipeline_.get());
      return frames_ >= count;
    });
    if (!came) throw std::runtime_error("a pipeline has stalled");
  }

 private:
  static void read_frame(GstElement*, GstBuffer* frame, GstPad*, std::atomic<int>* frames) {
    guint8 first_byte = 0;
    if (gst_buffer_extract(frame, 0, &first_byte, 1) == 1) ++*frames;
  }

  std::atomic<int> frames_ = 0;
  gst::Ref<GstElement> pipeline_;
};

Cells run_cameras(int count, const std::string& source, double unused_gigabytes) {
  const auto start = std::chrono::steady_clock::now();
  std::deque<Camera> cameras;
  while (std::ssize(cameras) < count) cameras.emplace_back(source);
  for (const Camera& camera : cameras) camera.wait_for_frames(1);
  const Seconds starting = std::chrono::steady_clock::now() - start;

  for (const Camera& camera : cameras) camera.wait_for_frames(30);
  const double playing = device_gigabytes() - unused_gigabytes;
  cameras.clear();
  return {fixed(starting.count(), 2), fixed(playing, 2),
          fixed(device_gigabytes() - unused_gigabytes, 3)};
}

bool print_cameras(int count, int rounds, const std::string& source) {
  const double unused = device_gigabytes();
  Table table(std::to_string(count) + " pipelines of " + source +
                  " and four filters, started one after the other and given no context",
              {"Row", "Seconds until each has given a frame:", "Device GB:", "GB once freed:"}, {});
  for (int round = 1; round <= rounds; ++round) {
    table.add("round " + std::to_string(round), [&] { return run_cameras(count, source, unused); });
  }
  return table.all_right();
}

}  // namespace
}  // namespace cufilters::bench

int main(int argc, char** argv) {
  int count = 64;
  int rounds = 3;
  g_autofree char* source = nullptr;
  const GOptionEntry entries[] = {
      {"pipelines", 0, 0, G_OPTION_ARG_INT, &count, "How many (64)", "N"},
      {"rounds", 0, 0, G_OPTION_ARG_INT, &rounds, "How often they come and go (3)", "N"},
      {"source", 0, 0, G_OPTION_ARG_STRING, &source, "What precedes the filters (live 1080p30)",
       "ELEMENTS"},
      {}};
  g_autoptr(GOptionContext) options = g_option_context_new(nullptr);
  g_option_context_add_main_entries(options, entries, nullptr);
  g_option_context_add_group(options, gst_init_get_option_group());
  g_autoptr(GError) error = nullptr;
  try {
    if (g_option_context_parse(options, &argc, &argv, &error) == FALSE) {
      throw std::invalid_argument(error->message);
    }
    using namespace cufilters::bench;
    return print_cameras(count, rounds, source != nullptr ? source : kCamera) ? EXIT_SUCCESS
                                                                              : EXIT_FAILURE;
  } catch (const std::exception& failure) {
    std::cerr << "cufilters-cameras: " << failure.what() << '\n';
    return EXIT_FAILURE;
  }
}
