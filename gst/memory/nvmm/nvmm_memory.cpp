// SPDX-License-Identifier: LGPL-2.1-or-later
// DeepStream's NVMM. It carries no fence: whoever pushes a batch has finished with it.
#include <gst/base/gstbasetransform.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "gst/memory/memory.h"
#include "gst/memory/nvmm/objects.h"
#include "gst/memory/nvmm/surfaces.h"

namespace cufilters::gst {
namespace {

using deepstream::BatchInfo;
using deepstream::MappedBatch;

constexpr const char* kNvmmFormats =
    "NV12, I420, P010_10LE, RGBA, BGRx, RGB, BGR, GRAY8, GRAY16_LE, Y444, UYVY";

/// Batches like the input's. Caps need not say how many frames those have, or in which memory.
class OutputPool {
 public:
  OutputPool(GstCaps* caps, const BatchInfo& like)
      : caps_(gst_caps_ref(caps)), like_(like), pool_(deepstream::make_pool(caps, like)) {
    if (!pool_ || gst_buffer_pool_set_active(pool_.get(), TRUE) == FALSE) {
      throw std::runtime_error("DeepStream's buffer pool refused the output's caps");
    }
  }
  OutputPool(const OutputPool&) = delete;
  OutputPool& operator=(const OutputPool&) = delete;
  ~OutputPool() { gst_buffer_pool_set_active(pool_.get(), FALSE); }

  bool serves(const GstCaps* caps, const BatchInfo& batch) const {
    return caps == caps_.get() && batch.capacity == like_.capacity &&
           batch.memory_type == like_.memory_type;
  }

  Ref<GstBuffer> acquire() {
    GstBuffer* buffer = nullptr;
    if (gst_buffer_pool_acquire_buffer(pool_.get(), &buffer, nullptr) != GST_FLOW_OK) {
      throw std::runtime_error("A buffer pool could not allocate a batch of " +
                               std::to_string(like_.capacity) +
                               " in memory:NVMM: probably out of device memory");
    }
    return Ref<GstBuffer>(buffer);
  }

 private:
  Ref<GstCaps> caps_;
  BatchInfo like_;
  Ref<GstBufferPool> pool_;
};

/// While one of our filters pushes a batch straight to another, its memory points to the fence.
class FenceMark {
 public:
  FenceMark(GstBuffer* batch, const Fence& written) : memory_(gst_buffer_get_memory(batch, 0)) {
    set(memory_.get(), const_cast<Fence*>(&written));
  }
  FenceMark(const FenceMark&) = delete;
  FenceMark& operator=(const FenceMark&) = delete;
  ~FenceMark() { set(memory_.get(), nullptr); }

  static void remove_from(GstBuffer* batch) { set(gst_buffer_peek_memory(batch, 0), nullptr); }

  /// Null without a mark.
  static const Fence* on(GstBuffer* batch) {
    if (gst_buffer_n_memory(batch) != 1) return nullptr;
    return static_cast<const Fence*>(
        gst_mini_object_get_qdata(GST_MINI_OBJECT(gst_buffer_peek_memory(batch, 0)), quark()));
  }

 private:
  static GQuark quark() {
    static const GQuark fence = g_quark_from_static_string("cufilters-fence");
    return fence;
  }
  static void set(GstMemory* memory, Fence* fence) {
    gst_mini_object_set_qdata(GST_MINI_OBJECT(memory), quark(), fence, nullptr);
  }

  Ref<GstMemory> memory_;
};

/// Whether nothing but another of our filters will see what the element pushes next.
bool pushes_straight_to_filter(GstElement* element) {
  GstPad* source = GST_BASE_TRANSFORM_SRC_PAD(element);
  const Ref<GstPad> peer(gst_pad_get_peer(source));
  const auto has_probes = [](GstPad* pad) {
    GST_OBJECT_LOCK(pad);
    const bool any = pad->num_probes > 0;
    GST_OBJECT_UNLOCK(pad);
    return any;
  };
  return peer &&
         GST_PAD_CHAINFUNC(peer.get()) == GST_PAD_CHAINFUNC(GST_BASE_TRANSFORM_SINK_PAD(element)) &&
         !has_probes(source) && !has_probes(peer.get());
}

/// The work on one batch that the host has not waited for.
struct Pending {
  Fence done;
  Ref<GstBuffer> input;
  std::optional<FenceMark> mark;
};

class SurfaceRoute final : public Route {
 public:
  SurfaceRoute(Pending& pending, GstMapFlags access) : pending_(pending), access_(access) {}

  std::optional<TargetFrame> begin(const VideoBuffer& frame) override { return frame.surface(); }

  void end(const VideoBuffer& frame, const Fence& done) override {
    pending_.done = done;
    if (access_ == GST_MAP_READ) pending_.input.reset(gst_buffer_ref(frame.buffer()));
  }

  void release() override {
    pending_.mark.reset();
    const Ref<GstBuffer> input = std::move(pending_.input);
    std::exchange(pending_.done, {}).wait();
  }

  const char* description() const override { return "NVMM, in place"; }

 private:
  Pending& pending_;
  GstMapFlags access_;
};

class NvmmMemory final : public Memory {
 public:
  NvmmMemory(GstElement* element, GpuSession& session) : element_(element), session_(session) {}

  Ref<GstBufferPool> make_pool(GstPadDirection /*side*/) override { return nullptr; }

  Ref<GstBuffer> make_output(GstBuffer* input, GstCaps* caps, bool changes_format) override {
    const MappedBatch from(input);
    if (!pool_ || !pool_->serves(caps, from.info())) pool_.emplace(caps, from.info());
    Ref<GstBuffer> output = pool_->acquire();
    deepstream::fill_like(MappedBatch(output.get()).descriptor(), from.descriptor(),
                          !changes_format);
    return output;
  }

  void list_frames(GstBuffer* buffer, const VideoFormat& video, Batch& batch) override {
    if (!gpu_) gpu_ = session_.gpu->identity();
    MappedBatch(buffer).list_frames(video, *gpu_, batch);
  }

  void await_producer(GstBuffer* input) override {
    if (const Fence* written = FenceMark::on(input)) session_.compute.follow(*written);
  }

  void signal_consumer(GstBuffer* output) override {
    if (!pushes_straight_to_filter(element_)) return pending_.done.wait();
    pending_.mark.emplace(output, pending_.done);
  }

  void pass_on(GstBuffer* input) override {
    const Fence* written = FenceMark::on(input);
    if (written == nullptr || pushes_straight_to_filter(element_)) return;
    written->wait();
    // The fence lasts only as long as this push, and the batch may go to another thread.
    FenceMark::remove_from(input);
  }

  std::unique_ptr<Route> make_route(GstMapFlags access) override {
    return std::make_unique<SurfaceRoute>(pending_, access);
  }

 private:
  GstElement* element_;
  GpuSession& session_;
  std::optional<GpuIdentity> gpu_;
  std::optional<OutputPool> pool_;
  Pending pending_;
};

std::unique_ptr<Memory> open_nvmm(GstElement* element, GpuSession* gpu) {
  return std::make_unique<NvmmMemory>(element, *gpu);
}

}  // namespace

const MemoryKind* nvmm_memory() {
  static constexpr MemoryKind kKind{.feature = "memory:NVMM",
                                    .formats = kNvmmFormats,
                                    .needs_gpu = true,
                                    .stands_apart = true,
                                    .is_installed = deepstream::has_libraries,
                                    .read_notes = deepstream::read_notes,
                                    .ended_pad = deepstream::ended_pad,
                                    .open = open_nvmm};
  return deepstream::is_built_in() ? &kKind : nullptr;
}

}  // namespace cufilters::gst
