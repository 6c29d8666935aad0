// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/media_folder.h"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "tests/element/support/pipeline.h"

namespace cufilters::test {
namespace {

namespace fs = std::filesystem;

/// Moving rings of every frequency, in colour.
std::string source(int frames, const std::string& fields) {
  return "videotestsrc pattern=zone-plate kx2=90 ky2=70 kt=9 foreground-color=0xFFFFC020 "
         "background-color=0x602040E0 num-buffers=" +
         std::to_string(frames) + " ! video/x-raw,framerate=25/1," + fields + " ! ";
}

bool has_element(const char* name) {
  return gst_registry_check_feature_version(gst_registry_get(), name, 1, 0, 0) != FALSE;
}

class MadeMedia {
 public:
  MadeMedia() {
    const Owned<gchar> name(g_dir_make_tmp("cufilters-media-XXXXXX", nullptr));
    if (!name) throw std::runtime_error("there is no room for temporary files");
    folder_ = name.get();

    make("odd.png", source(1, "format=RGB,width=131,height=77") + "pngenc");
    make("alpha.png", source(1, "format=RGBA,width=96,height=64") + "pngenc");
    make("deep.png", source(1, "format=GRAY16_BE,width=80,height=60") + "pngenc");
    make("odd.jpg", source(1, "format=I420,width=133,height=75") + "jpegenc");
    make("camera.mkv", source(5, "format=Y42B,width=160,height=120") + "jpegenc ! matroskamux");

    std::string parts;
    for (const char* size :
         {"width=176,height=144", "width=97,height=55", "width=320,height=180"}) {
      parts += source(kFramesOfChangingSize / 3, std::string("format=I420,") + size) + "parts. ";
    }
    make(kClipOfChangingSize, parts + "concat name=parts ! vp9enc deadline=1 ! webmmux");

    // conda-forge's GStreamer has neither this encoder nor a decoder.
    if (!has_element("x264enc") || !has_element("avdec_h264")) return;
    make("cropped.mp4", source(12, "format=I420,width=200,height=114") + "x264enc ! mp4mux");
    make("deep.mkv", source(5, "format=I420_10LE,width=160,height=90") + "x264enc ! matroskamux");
    make("interlaced.h264",
         source(6, "format=I420,width=160,height=120,interlace-mode=interleaved") +
             "x264enc interlaced=true ! video/x-h264,stream-format=byte-stream");
  }
  MadeMedia(const MadeMedia&) = delete;
  MadeMedia& operator=(const MadeMedia&) = delete;
  ~MadeMedia() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  const fs::path& folder() const { return folder_; }

 private:
  void make(const char* name, const std::string& elements) const {
    Pipeline pipeline(elements + " ! filesink name=file", Hardware::cpu);
    g_object_set(pipeline.element("file"), "location", (folder_ / name).c_str(), nullptr);
    pipeline.run();
  }

  fs::path folder_;
};

}  // namespace

fs::path given_media() {
  const char* name = std::getenv("CUFILTERS_TEST_MEDIA");
  return name != nullptr ? name : "";
}

const fs::path& made_media() {
  static const MadeMedia media;
  return media.folder();
}

}  // namespace cufilters::test
