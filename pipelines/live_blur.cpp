// SPDX-License-Identifier: LGPL-2.1-or-later
// The filters inside a C++ program: frames go in through appsrc and come out of appsink, a property
// changes on the way, errors are read from the bus, and `stats` is printed at the end.
#include <gst/app/app.h>
#include <gst/gst.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace {

constexpr const char* kUsage = R"(Usage: live-blur INPUT OUTPUT WIDTH HEIGHT

Blurs a file of bare RGBA frames into a new one, each frame more than the last.
)";

template <auto Function>
struct Call {
  void operator()(auto* object) const { Function(object); }
};

template <typename T, auto Release>
using Owned = std::unique_ptr<T, Call<Release>>;
using Element = Owned<GstElement, gst_object_unref>;
using Buffer = Owned<GstBuffer, gst_buffer_unref>;
using File = Owned<std::FILE, std::fclose>;

void stop_and_unref(GstElement* pipeline) {
  gst_element_set_state(pipeline, GST_STATE_NULL);
  gst_object_unref(pipeline);
}

class Blur {
 public:
  Blur(int width, int height) {
    const std::string description =
        "appsrc name=source format=time caps=video/x-raw,format=RGBA,framerate=0/1,width=" +
        std::to_string(width) + ",height=" + std::to_string(height) +
        " ! cublur name=blur ! appsink name=sink sync=false";
    g_autoptr(GError) error = nullptr;
    pipeline_.reset(gst_parse_launch(description.c_str(), &error));
    if (error != nullptr) throw std::runtime_error(error->message);

    source_ = find("source");
    blur_ = find("blur");
    sink_ = find("sink");
    gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING);  // a failure is posted on the bus
  }

  /// May be called from any thread, and applies from the next frame.
  void set_sigma(double sigma) { g_object_set(blur_.get(), "sigma", sigma, nullptr); }

  /// One frame at a time keeps this simple. For speed, push from one thread and pull from another.
  Buffer filter(Buffer frame) {
    gst_app_src_push_buffer(GST_APP_SRC(source_.get()), frame.release());
    // After an error no frame comes, so to wait without looking at the bus would be for ever.
    while (true) {
      throw_posted_error();
      g_autoptr(GstSample) sample =
          gst_app_sink_try_pull_sample(GST_APP_SINK(sink_.get()), 100 * GST_MSECOND);
      if (sample != nullptr) return Buffer(gst_buffer_ref(gst_sample_get_buffer(sample)));
    }
  }

  std::string stats() const {
    g_autoptr(GstStructure) stats = nullptr;
    g_object_get(blur_.get(), "stats", &stats, nullptr);
    const Owned<char, g_free> text(gst_structure_to_string(stats));
    return text.get();
  }

 private:
  Element find(const char* name) const {
    return Element(gst_bin_get_by_name(GST_BIN(pipeline_.get()), name));
  }

  void throw_posted_error() const {
    g_autoptr(GstBus) bus = gst_element_get_bus(pipeline_.get());
    g_autoptr(GstMessage) message = gst_bus_pop_filtered(bus, GST_MESSAGE_ERROR);
    if (message == nullptr) return;
    g_autoptr(GError) error = nullptr;
    gst_message_parse_error(message, &error, nullptr);
    throw std::runtime_error(std::string(GST_MESSAGE_SRC_NAME(message)) + ": " + error->message);
  }

  Owned<GstElement, stop_and_unref> pipeline_;
  Element source_;
  Element blur_;
  Element sink_;
};

File open_file(const char* path, const char* mode) {
  File file(std::fopen(path, mode));
  if (!file) throw std::system_error(errno, std::generic_category(), path);
  return file;
}

/// Null at the end of the file.
Buffer read_frame(std::FILE* file, std::size_t size) {
  void* pixels = g_malloc(size);
  Buffer frame(gst_buffer_new_wrapped(pixels, size));
  const std::size_t read = std::fread(pixels, 1, size, file);
  if (read == size) return frame;
  if (read == 0 && std::feof(file) != 0) return nullptr;
  throw std::runtime_error("a whole frame could not be read");
}

/// If the frame is on the GPU, mapping it brings it to the host.
void write_frame(std::FILE* file, GstBuffer* frame) {
  GstMapInfo map;
  if (gst_buffer_map(frame, &map, GST_MAP_READ) == FALSE) {
    throw std::runtime_error("a frame could not be mapped");
  }
  const bool written = std::fwrite(map.data, map.size, 1, file) == 1 && std::fflush(file) == 0;
  gst_buffer_unmap(frame, &map);
  if (!written) throw std::runtime_error("a frame could not be written");
}

int parse_side(const char* text) {
  g_autoptr(GError) error = nullptr;
  gint64 side = 0;
  g_ascii_string_to_signed(text, 10, 1, G_MAXINT16, &side, &error);
  if (error != nullptr) throw std::runtime_error(error->message);
  return static_cast<int>(side);
}

void blur_frames(std::FILE* input, std::FILE* output, int width, int height) {
  Blur blur(width, height);
  double sigma = 0;
  while (Buffer frame = read_frame(input, std::size_t{4} * width * height)) {
    blur.set_sigma(sigma);
    write_frame(output, blur.filter(std::move(frame)).get());
    sigma = std::min(sigma + 0.5, 256.0);
  }
  if (sigma == 0) throw std::runtime_error("the input holds no frame");
  std::puts(blur.stats().c_str());
}

void blur_file(const char* input_path, const char* output_path, int width, int height) {
  const File input = open_file(input_path, "rb");
  const File output = open_file(output_path, "wbx");  // x refuses a file that exists
  try {
    blur_frames(input.get(), output.get(), width, height);
  } catch (...) {
    std::remove(output_path);  // bare frames would not show that some are missing
    throw;
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) {
    std::fputs(kUsage, stdout);
    return argc == 2 && std::string_view(argv[1]) == "--help" ? 0 : 2;
  }
  gst_init(nullptr, nullptr);
  try {
    blur_file(argv[1], argv[2], parse_side(argv[3]), parse_side(argv[4]));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "live-blur: %s\n", error.what());
    return 1;
  }
  return 0;
}
