// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/stream/gpu_processor.h"

#include <algorithm>
#include <utility>

#include "gst/memory/system/frame_pool.h"
#include "gst/memory/system/mirror_memory.h"
#include "gst/support/log.h"

namespace cufilters::gst {
namespace {

/// Kernels want rows that run downwards, and each sample at a multiple of its size.
bool suits_kernels(const VideoBuffer& frame, const GstMemory& memory) {
  const Format& format = frame.video().format;
  for (int plane = 0; plane < format.plane_count; ++plane) {
    const std::ptrdiff_t stride = frame.layout().strides[plane];
    const std::size_t offset = memory.offset + frame.layout().offsets[plane];
    if (stride <= 0 || (offset | stride) % format.planes[plane].sample_bytes() != 0) return false;
  }
  return true;
}

const char* why_out_of_reach(GstMemory* memory, GstMapFlags access) {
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

}  // namespace

std::string_view GpuProcessor::Place::route() const {
  if (staged()) return why_staged;
  if (in_textures != nullptr) return "GLMemory, through CUDA's interop";
  return cuda ? "CUDAMemory, in place" : "device memory with a pinned mirror";
}

GpuProcessor::GpuProcessor(GstElement* element, std::unique_ptr<Gpu> gpu, int threads)
    : element_(element),
      gpu_(std::move(gpu)),
      link_(std::make_shared<DeviceLink>(gpu_->device(), std::make_shared<Stats>("cuda"),
                                         weak_error_reporter(element))),
      compute_(link_->device),
      runner_(compute_.stream().make_backend(), compute_.stream().make_backend()),
      staging_(link_, threads),
      textures_(*link_->device, compute_.stream(), gpu_->make_texture_interop(compute_.stream())),
      stopwatch_(*link_->device, compute_.stream(), *link_->stats) {
  // Frames are allocated after negotiation, too late to turn to the CPU. So try for a 1080p one.
  constexpr std::size_t kTrialBytes = 3 << 20;
  link_->device->allocate(kTrialBytes);
  link_->device->allocate_pinned(kTrialBytes);
}

GpuProcessor::~GpuProcessor() {
  // Kernels may still be using the back end's memory.
  wait_unless_failed([&] { finish(); });
  GpuProcessor::collect_times();
}

// The stats stay readable when the device has failed. The streaming thread reports that.
void GpuProcessor::collect_times() {
  wait_unless_failed([&] { stopwatch_.collect(); });
}

void GpuProcessor::process(const VideoBuffer& input, const VideoBuffer& output) {
  try {
    queue_frame(input, output);
  } catch (const std::exception&) {
    // No fence guards what has been queued so far, and both buffers go back to their pools.
    wait_unless_failed([&] { finish(); });
    throw;
  }
}

void GpuProcessor::queue_frame(const VideoBuffer& input, const VideoBuffer& output) {
  in_flight_.front().wait();
  const Place from = place_of_input(input);
  const Place to = place_of_output(output);
  log_route(from, to);

  const SourceFrame source = begin_read(from);
  const TargetFrame target = begin_overwrite(to);
  stopwatch_.start();
  runner_.run(input, source, output, target);
  stopwatch_.stop();
  const Fence done = compute_.mark();
  *std::shift_left(in_flight_.begin(), in_flight_.end(), 1) = done;

  if (from.mirror != nullptr) from.mirror->end_device_read(done);
  if (to.mirror != nullptr) to.mirror->end_device_overwrite(done);
  if (to.in_textures != nullptr) textures_.deliver_output(output);
  // CUDAMemory carries no fence: its next user assumes that we have finished. The input's
  // next user can be kept from it until the elements downstream have queued their work.
  if (to.cuda) {
    done.wait();
  } else if (from.cuda) {
    cuda_input_.reset(gst_buffer_ref(input.buffer()));
  }
  if (to.staged()) staging_.deliver_output(output);
}

void GpuProcessor::release_input() {
  if (const Ref<GstBuffer> input = std::move(cuda_input_)) in_flight_.back().wait();
}

Ref<GstBufferPool> GpuProcessor::make_pool(const GstCaps* caps, GstPadDirection side) {
  if (names_feature(caps, kCudaMemory)) return gpu_->make_cuda_pool();
  // Upstream fills one frame while the other is on its way. Output is best used again at once,
  // while it is in the device's cache.
  return make_frame_pool(link_, side == GST_PAD_SINK ? 2 : 1);
}

GpuProcessor::Place GpuProcessor::own_place(const VideoBuffer& frame, GstMapFlags access) const {
  Place place;
  if (textures_.reaches(frame, access)) {
    place.in_textures = &frame;
    return place;
  }

  GstMemory* memory = frame.only_memory();
  if (memory == nullptr) {
    place.why_staged = "copied on the host, since the frame lies in several memories";
    return place;
  }
  if (!suits_kernels(frame, *memory)) {
    place.why_staged =
        "copied on the host, since its rows run upwards or its samples are unaligned";
    return place;
  }

  place.layout = frame.layout();
  MirroredBuffer* mirror = mirror_of(memory);
  if (mirror != nullptr && mirror->owner().device->context() == link_->device->context()) {
    place.mirror = mirror;
    place.mirror_offset = memory->offset;
    return place;
  }
  place.cuda = gpu_->map_cuda(memory, access);
  if (!place.cuda) place.why_staged = why_out_of_reach(memory, access);
  return place;
}

GpuProcessor::Place GpuProcessor::place_of_input(const VideoBuffer& input) {
  Place place = own_place(input, GST_MAP_READ);
  if (place.staged()) {
    place.layout = default_layout(input.video().info);
    place.mirror = &staging_.stage_input(input);
  }
  return place;
}

GpuProcessor::Place GpuProcessor::place_of_output(const VideoBuffer& output) {
  Place place = own_place(output, GST_MAP_WRITE);
  if (place.staged()) {
    place.layout = default_layout(output.video().info);
    place.mirror = &staging_.output_stand_in(output.video());
  }
  return place;
}

SourceFrame GpuProcessor::begin_read(const Place& place) {
  if (place.in_textures != nullptr) return textures_.stage_input(*place.in_textures);
  if (place.cuda) {
    if (place.cuda->uploaded()) link_->stats->count_upload();
    compute_.stream().follow_foreign(place.cuda->native_stream());
    return as_source(place.layout.planes_at(place.cuda->data()));
  }
  std::uint8_t* start = place.mirror->begin_device_read(compute_, *link_);
  return as_source(place.layout.planes_at(start + place.mirror_offset));
}

TargetFrame GpuProcessor::begin_overwrite(const Place& place) {
  if (place.in_textures != nullptr) return textures_.output_stand_in(place.in_textures->video());
  if (place.cuda) {
    // A buffer returns to its pool while its last reader's kernels may still be queued.
    compute_.stream().follow_foreign(place.cuda->native_stream());
    return place.layout.planes_at(place.cuda->data());
  }
  std::uint8_t* start = place.mirror->begin_device_overwrite(compute_);
  return place.layout.planes_at(start + place.mirror_offset);
}

void GpuProcessor::log_route(const Place& from, const Place& to) {
  if (from.route() == logged_from_ && to.route() == logged_to_) return;
  logged_from_ = from.route();
  logged_to_ = to.route();
  GST_INFO_OBJECT(element_, "input: %s; output: %s", logged_from_.data(), logged_to_.data());
}

}  // namespace cufilters::gst
