// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/plan/executor.h"

#include <algorithm>
#include <utility>

namespace cufilters {
namespace {

std::array<std::uint16_t, kMaxChannels> black_of(const PlaneFormat& plane, const Format& format) {
  std::array<std::uint16_t, kMaxChannels> levels{};
  for (int channel = 0; channel < plane.channels; ++channel) {
    if (is_chroma(plane.components[channel])) levels[channel] = plane.mid_value();
    if (plane.components[channel] == Component::luma) levels[channel] = format.black;
  }
  return levels;
}

template <typename Frame>
Frame picture_of(Frame frame, Scan scan, int field) {
  if (scan == Scan::progressive) return frame;
  for (auto& plane : frame) {
    if (plane.data != nullptr) plane = plane.field(field);
  }
  return frame;
}

}  // namespace

/// Where the resources of a frame or a field lie.
struct Executor::Picture {
  const Schedule& schedule;
  int first_step;
  SourceFrame source;
  TargetFrame target;
  std::uint8_t* frame;
  std::uint8_t* sums;
  std::uint8_t* readings;
  std::uint8_t* previous;
  std::uint8_t* next;
  bool has_history;
  bool on_one_stream;
  RegionTables regions;

  Output output(ResourceId id) const {
    const auto& [lifetime, extent, format] = schedule.plan.resources[id];
    if (lifetime == Lifetime::target) return {format, target[id - target_plane(0)]};
    std::uint8_t* memory = frame;
    if (lifetime == Lifetime::sum) memory = sums;
    if (lifetime == Lifetime::reading) memory = readings;
    if (lifetime == Lifetime::previous) memory = previous;
    if (lifetime == Lifetime::next) memory = next;
    return {format, {memory + schedule.offsets[id], stride_of(format)}};
  }

  Input input(ResourceId id) const {
    const Resource& resource = schedule.plan.resources[id];
    if (resource.lifetime == Lifetime::source) return {resource.format, source[id]};
    if (resource.lifetime == Lifetime::rectangles) return regions.rectangles;
    if (resource.lifetime == Lifetime::outlines) return regions.outlines;
    if (resource.lifetime == Lifetime::coverage) return regions.coverage;
    if (resource.lifetime == Lifetime::frame_outline) return regions.frame_outline;
    const TargetPlane plane = output(id).plane;
    return {resource.format, {plane.data, plane.stride}};
  }
};

void Executor::run(const Job& job, const SourceFrame& source, const TargetFrame& target) {
  if (job.plan != plan_) backend_->forget_steps();
  plan_ = job.plan;
  const bool follows = std::exchange(job.history.scan_, std::nullopt) == job.scan;
  // The fields' steps are numbered on from the whole frame's.
  const Schedule& whole = plan_->pictures(Scan::progressive).front();
  int first_step = job.scan == Scan::interlaced ? static_cast<int>(whole.slots.size()) : 0;
  int field = 0;
  for (const Schedule& schedule : plan_->pictures(job.scan)) {
    backend_->begin_picture();
    History::Field& kept = job.history.fields_.at(field);
    const bool has_history = follows && kept.formats == schedule.kept_formats;
    kept.formats = schedule.kept_formats;
    kept.turn = 1 - kept.turn;
    std::uint8_t* both = kept.memory.reserve(*backend_, 2 * schedule.kept_bytes);
    const RegionSupplier::Lines lines{whole.plan.format.width, whole.plan.format.planes[0].height,
                                      field, job.scan == Scan::interlaced ? 2 : 1};
    run_steps({.schedule = schedule,
               .first_step = first_step,
               .source = picture_of(source, job.scan, field),
               .target = picture_of(target, job.scan, field),
               .frame = frame_memory_.reserve(*backend_, schedule.frame_bytes),
               .sums = take_sums(schedule.sum_bytes),
               .readings = schedule.reading_bytes > 0 ? readings_.memory(*backend_) : nullptr,
               .previous = both + (1 - kept.turn) * schedule.kept_bytes,
               .next = both + kept.turn * schedule.kept_bytes,
               .has_history = has_history,
               .on_one_stream = job.on_one_stream,
               .regions = region_supplier_.supply(job.regions, schedule, lines, *backend_)});
    first_step += static_cast<int>(schedule.slots.size());
    ++field;
  }
  job.history.scan_ = job.scan;
}

// To clear costs a device as much as a small kernel, so sums are cleared for many frames at once.
std::uint8_t* Executor::take_sums(std::size_t bytes) {
  constexpr std::size_t kLeastCleared = 64 << 10;
  constexpr std::size_t kMostAhead = 1 << 20;
  if (cleared_sums_.size() < bytes) {
    cleared_sums_ = {};
    const std::size_t size = std::max({bytes, kLeastCleared, std::min(16 * bytes, kMostAhead)});
    std::uint8_t* memory = sum_memory_.reserve(*backend_, size);
    backend_->clear(memory, size);
    cleared_sums_ = {memory, size};
  }
  return std::exchange(cleared_sums_, cleared_sums_.subspan(bytes)).data();
}

void Executor::run_steps(const Picture& picture) {
  const std::vector<Schedule::Slot>& slots = picture.schedule.slots;
  bool forked = !picture.on_one_stream && std::ranges::any_of(slots, &Schedule::Slot::aside);
  if (forked) backend_->fork();
  try {
    for (std::size_t index = 0; index < slots.size(); ++index) {
      if (slots[index].joins && std::exchange(forked, false)) backend_->join();
      run_step(picture, index, forked && slots[index].aside);
    }
    if (forked) backend_->join();
  } catch (...) {
    backend_->abandon();
    throw;
  }
}

void Executor::run_step(const Picture& picture, std::size_t index, bool aside) {
  const Plan& plan = picture.schedule.plan;
  const Step& step = plan.steps[index];
  const Schedule::Slot& slot = picture.schedule.slots[index];
  if (step.format.height == 0) return;

  Pass pass{.format = step.format,
            .source = {},
            .target = {},
            .channels = step.channels,
            .border = plan.border,
            .has_history = slot.reads_history && picture.has_history};
  if (slot.margin < kWholeFrame) {
    const Rectangles rectangles = picture.regions.rectangles.entries<Rectangle>();
    if (rectangles.empty()) return;
    pass.roi = {rectangles, slot.margin, step.format.halved_x ? 1 : 0,
                step.format.halved_y ? 1 : 0};
  }
  inputs_.clear();
  outputs_.clear();
  for (const ResourceId id : step.inputs) inputs_.push_back(picture.input(id));
  for (const ResourceId id : step.outputs) outputs_.push_back(picture.output(id));
  pass.inputs = inputs_;
  pass.outputs = outputs_;
  pass.target = outputs_.front().plane;
  if (!inputs_.empty()) {
    pass.source = inputs_.front().plane;
    if (plan.border == Border::black) pass.outside = black_of(inputs_.front().format, plan.format);
  }
  backend_->run(step.op, pass, {picture.first_step + static_cast<int>(index), aside});
}

}  // namespace cufilters
