// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/backend.h"

#include <algorithm>
#include <array>
#include <utility>
#include <variant>

#include "core/integers.h"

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

WantedPart wanted_of(std::span<const Step> from_step, const PlaneFormat& target, Scan scan,
                     const std::optional<Regions>& regions) {
  const bool copies = std::holds_alternative<Copy>(from_step.front().op);
  if (!regions || regions->inverted || copies || !serves_own_place(from_step)) return {};
  return {regions->rectangles, target.halved_x ? 1 : 0,
          (target.halved_y ? 1 : 0) + (scan == Scan::interlaced ? 1 : 0)};
}

/// The planes of one frame, or of one of its fields.
struct Picture {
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

}  // namespace

void Backend::set_plan(Plan plan) {
  plan_ = std::move(plan);
  if (plan_.changes_nothing()) forget_history();
  on_new_plan();
}

void Backend::run(const SourceFrame& source, const TargetFrame& target, Scan scan) {
  const bool follows_previous = std::exchange(previous_scan_, std::nullopt) == scan;
  std::uint8_t* scratch = reserve_scratch(scratch_offset(plan_, plan_.scratch.size()));
  std::optional<Regions> placed = regions_;
  if (placed) placed->rectangles = place_rectangles(placed->rectangles);

  for (int parity = 0; parity < (scan == Scan::interlaced ? 2 : 1); ++parity) {
    const Picture picture{plan_, source, target, scratch, scan, parity};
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
                .parity = parity,
                .follows_previous = follows_previous};
      if (plan_.border == Border::black) pass.outside = black_of(inputs[0].format, plan_.format);
      pass.wanted = wanted_of(std::span(plan_.steps).subspan(index), format, scan, placed);
      run_pass(index, step.op, pass, std::span(inputs).first(step.inputs.size()));
    }
  }
  if (placed) restore(source, target, scan, *placed);
  if (!plan_.changes_nothing()) previous_scan_ = scan;
}

void Backend::restore(const SourceFrame& source, const TargetFrame& target, Scan scan,
                      const Regions& placed) {
  const Format& format = plan_.format;
  const Op op =
      Restore{format.width, format.planes[0].height, scan == Scan::interlaced, placed.inverted};
  for (int index = 0; index < std::ssize(plan_.steps); ++index) {
    const Step& step = plan_.steps[index];
    if (step.target.in != PlaneId::In::target || std::holds_alternative<Copy>(step.op)) continue;
    const int plane = step.target.index;
    const Input input{format.planes[plane], source[plane]};
    const Pass pass{.format = input.format,
                    .source = input.plane,
                    .target = target[plane],
                    .wanted = {placed.rectangles}};
    run_pass(index, op, pass, {&input, 1});
  }
}

}  // namespace cufilters
