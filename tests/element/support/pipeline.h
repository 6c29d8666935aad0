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

class Pipeline : public Bin {
 public:
  Pipeline(const std::string& description, Hardware hardware, Context context = Context::shared);

  /// Plays until the end of the stream or an error, and returns whether it was the end.
  bool try_run();
  void run();
  /// Sends the pictures through kFeed.
  void run(const std::vector<Picture>& pictures);
  void stop();

  /// Takes the frames that a keeper() holds, once the stream has ended.
  std::vector<Picture> take_pictures(const VideoInfo& info, const std::string& sink = "out");
  /// Whether CUDAMemory was negotiated on a pad of the element.
  bool has_cuda_caps(const std::string& name, const char* pad) const;
};

}  // namespace cufilters::test
