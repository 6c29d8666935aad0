// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdexcept>

#include "gst/memory/gl/gl_memory.h"

namespace cufilters::gst {
namespace {

[[noreturn]] void refuse() {
  throw std::runtime_error("The plugin was built without OpenGL");
}

class NoSharing final : public GlSharing {
 public:
  Ref<GstBufferPool> make_pool() override { refuse(); }
  bool answer_context_query(GstQuery* /*query*/) const override { return false; }
};

}  // namespace

bool built_with_gl_memory() {
  return false;
}

std::shared_ptr<GlSharing> make_gl_sharing(GstElement* /*element*/) {
  return std::make_shared<NoSharing>();
}

bool is_gl_sync_meta(const GstMeta& /*meta*/) {
  return false;
}

void add_gl_sync_meta_option(GstStructure* /*pool_config*/) {}
void ask_for_gl_sync_meta(GstQuery* /*allocation_query*/) {}
void wait_for_gl_sync_point(GstBuffer* /*buffer*/) {}
void set_gl_sync_point(GstBuffer* /*buffer*/) {}

bool reaches_textures(TextureInterop&, const VideoBuffer&, GstMapFlags) {
  return false;
}

void read_textures(TextureInterop&, const VideoBuffer&, const TargetFrame&) {
  refuse();
}

void write_textures(TextureInterop&, const VideoBuffer&, const TargetFrame&) {
  refuse();
}

}  // namespace cufilters::gst
