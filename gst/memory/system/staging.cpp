// SPDX-License-Identifier: LGPL-2.1-or-later
#include <utility>

#include "cpu/runtime/frame_copier.h"
#include "gst/memory/memory.h"
#include "gst/memory/system/mirror_memory.h"
#include "gst/video/host_frame.h"
#include "gst/video/spare_row.h"

namespace cufilters::gst {
namespace {

const char* why_out_of_reach(const VideoBuffer& frame, GstMapFlags access) {
  GstMemory* memory = frame.only_memory();
  if (memory == nullptr) return "copied on the host, since the frame lies in several memories";
  if (frame.memory_for_kernels() == nullptr) {
    return "copied on the host, since its rows run upwards or its samples are unaligned";
  }
  if (mirror_of(memory) != nullptr || gst_memory_is_type(memory, "gst.cuda.memory") != FALSE) {
    return "copied on the host, since the frame belongs to another CUDA context";
  }
  if (gst_memory_is_type(memory, GST_ALLOCATOR_SYSMEM) == FALSE) {
    return "copied on the host, since CUDA cannot reach this kind of memory";
  }
  return access == GST_MAP_READ
             ? "copied on the host, since upstream uses pageable memory"
             : "copied on the host, since downstream holds more frames than the budget";
}

struct EndHostWrite {
  void operator()(MirroredBuffer* buffer) const { buffer->end_host_write(); }
};

class StagingRoute final : public Route {
 public:
  StagingRoute(GpuSession& session, GstMapFlags access, int threads)
      : session_(session), access_(access), copier_(threads) {}

  std::optional<TargetFrame> begin(const VideoBuffer& frame) override {
    why_ = why_out_of_reach(frame, access_);
    const GstVideoInfo& info = frame.video().info;
    // The host fills one input while the other is on its way.
    if (access_ == GST_MAP_READ) std::swap(staged_, earlier_);
    if (!staged_ || staged_->size() != info.size) {
      staged_ = std::make_unique<MirroredBuffer>(session_.link, info.size);
    }
    if (access_ == GST_MAP_WRITE) {
      return default_layout(info).planes_at(staged_->begin_device_overwrite(session_.compute));
    }
    copy_in(frame);
    return default_layout(info).planes_at(
        staged_->begin_device_read(session_.compute, *session_.link));
  }

  void end(const VideoBuffer& frame, const Fence& done) override {
    if (access_ == GST_MAP_READ) return staged_->end_device_read(done);
    staged_->end_device_overwrite(done);
    const HostFrame to(frame, GST_MAP_WRITE);
    copier_.copy(as_source(default_layout(frame.video().info).planes_at(staged_->read_on_host())),
                 to.target(), with_spare_rows(frame), aim(), nullptr);
  }

  const char* description() const override { return why_; }

 private:
  cpu::FrameCopier::Aim aim() const {
    using Aim = cpu::FrameCopier::Aim;
    return session_.is_live ? Aim::least_work : Aim::soonest;
  }

  void copy_in(const VideoBuffer& frame) {
    const HostFrame from(frame, GST_MAP_READ);
    const TargetFrame to =
        default_layout(frame.video().info).planes_at(staged_->begin_host_write());
    const std::unique_ptr<MirroredBuffer, EndHostWrite> writing(staged_.get());
    copier_.copy(from.source(), to, frame.video().format, aim(),
                 [&](const std::uint8_t* row) { staged_->host_has_written(row); });
  }

  GpuSession& session_;
  GstMapFlags access_;
  cpu::FrameCopier copier_;  // one thread takes several times as long as the bus
  std::unique_ptr<MirroredBuffer> staged_;
  std::unique_ptr<MirroredBuffer> earlier_;
  const char* why_ = nullptr;
};

}  // namespace

std::unique_ptr<Route> make_staging_route(GpuSession& session, GstMapFlags access, int threads) {
  return std::make_unique<StagingRoute>(session, access, threads);
}

}  // namespace cufilters::gst
