// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <string>
#include <vector>

#include "tests/element/support/bin.h"
#include "tests/element/support/buffers.h"

namespace cufilters::test {

/// For descriptions: the source that Pipeline::run() feeds, and a sink that keeps every frame.
constexpr const char* kFeed = "appsrc name=feed format=time";
std::string keeper(const std::string& name = "out");

/// Gives an appsrc the caps, the frames with their timestamps, and the end of the stream.
void feed(GstElement* source, const VideoInfo& info, std::vector<Buffer> frames);
void feed(GstElement* source, const std::vector<Picture>& pictures);

class Pipeline : public Bin {
 public:
  Pipeline(const std::string& description, Hardware hardware, Context context = Context::shared);

  /// Plays until the end of the stream or an error, and returns whether it was the end.
  bool try_run();
  void run();
  /// Sends the pictures through kFeed.
  void run(const std::vector<Picture>& pictures);
  /// For a pipeline that is playing already.
  void wait_for_end();
  void stop();

  /// Takes the frames that a keeper() holds, once the stream has ended.
  std::vector<Picture> take_pictures(const VideoInfo& info, const std::string& sink = "out");
  /// The oldest of them, or null.
  Buffer take_buffer(const std::string& sink = "out");
  /// Whether CUDAMemory was negotiated on a pad of the element.
  bool has_cuda_caps(const std::string& name, const char* pad) const;

 private:
  bool reaches_end();
};

}  // namespace cufilters::test
