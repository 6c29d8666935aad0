// SPDX-License-Identifier: LGPL-2.1-or-later
// DeepStream's buffers, as a muxer and a detector would leave them. real_batches.cpp makes them
// with NVIDIA's libraries, and simulation/deepstream.cpp without.
#pragma once

#include <string>
#include <vector>

#include "tests/element/support/buffers.h"

namespace cufilters::test {

constexpr const char* kNvmmCaps = "video/x-raw(memory:NVMM)";

struct Object {
  std::string label;
  float left;
  float top;
  float width;
  float height;
  float confidence = 0.9F;
};

struct FrameFacts {
  unsigned batch_id;
  unsigned source;
  GstClockTime time;
  std::vector<Object> objects{};
  unsigned pad = 0;
  int views = 1;
};

struct BatchShape {
  unsigned capacity = 4;
  // These are only what the buffer says of itself.
  unsigned gpu_id = 0;
  unsigned memory_type = 3;
  bool block_linear = false;
};

bool has_deepstream();

Buffer batch_of(const VideoInfo& info, const std::vector<Picture>& pictures, BatchShape shape = {});
/// It does not wait for the device.
std::vector<Picture> pictures_in(const Buffer& batch, const VideoInfo& info);

void add_batch_meta(const Buffer& buffer, unsigned capacity, const std::vector<FrameFacts>& frames);
/// The labels of all objects in the buffer's meta.
std::vector<std::string> labels_in(const Buffer& buffer);

GstEvent* end_of_source(unsigned source);

}  // namespace cufilters::test
