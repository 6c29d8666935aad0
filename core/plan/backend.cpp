// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/plan/backend.h"

#include <algorithm>
#include <array>
#include <utility>
#include <variant>

#include "core/frame/integers.h"

namespace cufilters {
namespace {

constexpr int kScratchAlignment = 64;

int scratch_stride(const PlaneFormat& plane) {
  return round_up(plane.row_bytes(), kScratchAlignment);
}

/// Where scratch plane `index` starts. Past the last, the size of them all.
std::size_t scratch_offset(const Plan& plan, std::size_t index) {
  std::size_t offset = 0;
  for (const PlaneFormat& plane : std::span(plan.scratch).first(index)) {
    offset += static_cast<std::size_t>(scratch_stride(plane)) * plane.height;
  }
  return offset;
}

std::array<std::uint16_t, kMaxChannels> black_of(const PlaneFormat& plane, const Format& format) {
  std::array<std::uint16_t, kMaxChannels> levels{};
  for (int channel = 0; channel < plane.channels; ++channel) {
    if (is_chroma(plane.components[channel])) levels[channel] = plane.mid_value();
    if (plane.components[channel] == Component::luma) levels[channel] = format.black;
  }
  return levels;
}

/// Whether each result of a step serves only its own place in the frame.
// NOLINTNEXTLINE(misc-no-recursion): it goes on only to later steps.
bool serves_own_place(std::span<const Step> from_step) {
  const Step& step = from_step.front();
  if (std::holds_alternative<Enhance>(step.op)) return false;  // its peak is the whole frame's
  for (std::size_t later = 1; later < from_step.size(); ++later) {
    const Step& reader = from_step[later];
    if (std::ranges::find(reader.inputs, step.target) == reader.inputs.end()) continue;
    if (!std::holds_alternative<Compose>(reader.op) ||
        !serves_own_place(from_step.subspan(later))) {
      return false;
    }
  }
  return true;
}

Roi wanted_of(const Regions& regions, const PlaneFormat& target, Scan scan) {
  return {regions.rectangles, target.halved_x ? 1 : 0,
          (target.halved_y ? 1 : 0) + (scan == Scan::interlaced ? 1 : 0)};
}

bool copies(const Step& step) {
  return std::holds_alternative<Copy>(step.op);
}

}  // namespace

/// The planes of one frame, or of one of its fields.
struct Backend::Picture {
  const Plan& plan;
  const SourceFrame& source;
  const TargetFrame& target;
  std::uint8_t* scratch;
  Scan scan;
  int parity;

  PlaneFormat format_of(PlaneId id) const {
    PlaneFormat format = plan.format_of(id);
    if (scan == Scan::interlaced) format.height = (format.height + 1 - parity) / 2;
    return format;
  }

  TargetPlane writable(PlaneId id) const {
    if (id.in == PlaneId::In::target) return own_rows(target[id.index]);
    return own_rows(TargetPlane{scratch + scratch_offset(plan, id.index),
                                scratch_stride(plan.scratch[id.index])});
  }

  SourcePlane readable(PlaneId id) const {
    if (id.in == PlaneId::In::source) return own_rows(source[id.index]);
    const TargetPlane plane = writable(id);
    return {plane.data, plane.stride};
  }

  template <typename Plane>
  Plane own_rows(Plane plane) const {
    return scan == Scan::interlaced ? plane.field(parity) : plane;
  }
};

void Backend::set_plan(Plan plan) {
  confinable_.clear();
  for (auto step = plan.steps.begin(); step != plan.steps.end(); ++step) {
    confinable_.push_back(!copies(*step) && serves_own_place({step, plan.steps.end()}));
  }
  plan_ = std::move(plan);
  if (plan_.changes_nothing()) forget_history();
  on_new_plan();
}

void Backend::run(const SourceFrame& source, const TargetFrame& target, Scan scan) {
  const bool follows_previous = std::exchange(previous_scan_, std::nullopt) == scan;
  std::uint8_t* scratch = reserve_scratch(scratch_offset(plan_, plan_.scratch.size()));
  std::optional<Regions> placed = regions_;
  if (placed && placed->inverted && placed->rectangles.empty()) placed.reset();
  if (placed) placed->rectangles = place_rectangles(placed->rectangles);

  try {
    begin_steps();
    for (int parity = 0; parity < (scan == Scan::interlaced ? 2 : 1); ++parity) {
      run_steps({plan_, source, target, scratch, scan, parity}, placed, follows_previous);
    }
    end_steps();
  } catch (...) {
    abandon_steps();
    throw;
  }
  if (placed) restore(source, target, scan, *placed);
  if (!plan_.changes_nothing()) previous_scan_ = scan;
}

void Backend::run_steps(const Picture& picture, const std::optional<Regions>& placed,
                        bool follows_previous) {
  for (int index = 0; index < std::ssize(plan_.steps); ++index) {
    const Step& step = plan_.steps[index];
    const PlaneFormat format = picture.format_of(step.target);
    if (format.height == 0) continue;  // a plane of one row has no bottom field

    std::array<Input, kMaxInputs> inputs;
    std::ranges::transform(step.inputs, inputs.begin(), [&](PlaneId id) {
      return Input{picture.format_of(id), picture.readable(id)};
    });
    Pass pass{.format = format,
              .source = inputs[0].plane,
              .target = picture.writable(step.target),
              .channels = step.channels,
              .border = plan_.border,
              .parity = picture.parity,
              .follows_previous = follows_previous};
    if (plan_.border == Border::black) pass.outside = black_of(inputs[0].format, plan_.format);
    if (placed && !placed->inverted && confinable_[index]) {
      if (placed->rectangles.empty()) continue;
      pass.roi = wanted_of(*placed, format, picture.scan);
    }
    run_pass(index, step.op, pass, std::span(inputs).first(step.inputs.size()));
  }
}

void Backend::restore(const SourceFrame& source, const TargetFrame& target, Scan scan,
                      const Regions& placed) {
  const Format& format = plan_.format;
  RegionBlend op{format.width, format.planes[0].height, scan == Scan::interlaced, placed.inverted};
  std::array<Input, kMaxPlanes> inputs;
  std::size_t count = 0;
  for (const Step& step : plan_.steps) {
    if (step.target.in != PlaneId::In::target || copies(step)) continue;
    const int plane = step.target.index;
    inputs.at(count) = {format.planes[plane], source[plane]};
    op.targets[count++] = target[plane];
  }
  if (count == 0) return;
  const Pass pass{.format = inputs[0].format,
                  .source = inputs[0].plane,
                  .target = op.targets[0],
                  .roi = {placed.rectangles}};
  run_pass(0, op, pass, std::span(inputs).first(count));
}

}  // namespace cufilters
