// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/plan/planner.h"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

namespace cufilters {
namespace {

using In = PlaneId::In;

struct Position {
  int plane;
  int channel;
};

Position find(Component component, const Format& format) {
  for (int plane = 0; plane < format.plane_count; ++plane) {
    for (int channel = 0; channel < format.planes[plane].channels; ++channel) {
      if (format.planes[plane].components[channel] == component) return {plane, channel};
    }
  }
  throw std::logic_error("the format lacks a component that the filter needs");
}

bool holds_one_component(const PlaneFormat& plane) {
  return plane.is_plain() && plane.channels == 1;
}

bool comes_twice(Component component, const PlaneFormat& plane) {
  return component == Component::luma && plane.halved_x;
}

std::span<Compose::Samples> samples_in(Compose::Recipe& recipe) {
  if (auto* move = std::get_if<Compose::Move>(&recipe)) return {&move->from, 1};
  if (auto* lookup = std::get_if<Compose::Lookup>(&recipe)) return {&lookup->from, 1};
  if (auto* luma = std::get_if<Compose::Luma>(&recipe)) return luma->from;
  return {};
}

int index_in(std::vector<PlaneId>& planes, PlaneId plane) {
  if (std::ranges::find(planes, plane) == planes.end()) planes.push_back(plane);
  return static_cast<int>(std::ranges::find(planes, plane) - planes.begin());
}

}  // namespace

Planner::Planner(const Format& format, const Format& output, Border border)
    : plan_{format, output, border, {}, {}} {}

void Planner::filter_plane(int plane, Op op, ChannelMask channels) {
  plan_.steps.push_back({std::move(op), channels, {{In::source, plane}}, {In::target, plane}});
  written_[plane] = true;
}

void Planner::add(Op op, std::vector<PlaneId> inputs, PlaneId target) {
  plan_.steps.push_back({std::move(op), 1, std::move(inputs), target});
}

PlaneFormat Planner::format_of(Component component) const {
  PlaneFormat format = plan_.format.planes[find(component, plan_.format).plane];
  if (comes_twice(component, format)) {
    format.width = plan_.format.width;
    format.halved_x = false;
  }
  format.channels = 1;
  format.components = {component};
  format.big_endian = false;
  return format;
}

PlaneId Planner::isolate(Component component) {
  const int plane = find(component, plan_.format).plane;
  if (holds_one_component(plan_.format.planes[plane])) return {In::source, plane};
  const PlaneId alone = new_scratch(format_of(component));
  compose(alone, Compose::Move{samples_of(component)});
  return alone;
}

PlaneId Planner::place_for(Component component) {
  const int plane = find(component, plan_.output).plane;
  if (holds_one_component(plan_.output.planes[plane])) {
    written_[plane] = true;
    return {In::target, plane};
  }
  const PlaneId alone = new_scratch(format_of(component));
  set(component, Compose::Move{samples_of(alone)});
  return alone;
}

PlaneId Planner::new_plane() {
  PlaneFormat format =
      format_of(plan_.format.has(Component::luma) ? Component::luma : Component::green);
  format.components = {Component::padding};
  return new_scratch(format);
}

void Planner::compose(PlaneId target, Compose::Recipe recipe) {
  add_compose({std::move(recipe)}, target);
}

Compose::Samples Planner::samples_of(Component input) {
  const auto [plane, channel] = find(input, plan_.format);
  const PlaneFormat& format = plan_.format.planes[plane];
  return {number_of({In::source, plane}), channel,
          format.channels / (comes_twice(input, format) ? 2 : 1)};
}

Compose::Samples Planner::samples_of(PlaneId plane) {
  return {number_of(plane), 0, 1};
}

void Planner::set(Component output, Compose::Recipe recipe) {
  recipes_[output] = std::move(recipe);
}

Plan Planner::finish() && {
  for (int plane = 0; plane < plan_.output.plane_count; ++plane) {
    if (!written_[plane]) write_plane(plane);
  }
  return std::move(plan_);
}

PlaneId Planner::new_scratch(const PlaneFormat& format) {
  plan_.scratch.push_back(format);
  return {In::scratch, static_cast<int>(plan_.scratch.size()) - 1};
}

int Planner::number_of(PlaneId plane) {
  return index_in(numbered_, plane);
}

Compose::Recipe Planner::recipe_for(int plane, int channel) {
  const PlaneFormat& format = plan_.output.planes[plane];
  const Component component = format.components[channel];
  const auto given = recipes_.find(component);
  if (given == recipes_.end()) {
    return Compose::Move{{number_of({In::source, plane}), channel, format.channels}};
  }
  Compose::Recipe recipe = given->second;
  if (comes_twice(component, format)) {
    for (Compose::Samples& samples : samples_in(recipe)) {
      samples.first += channel / 2 * samples.step;
      samples.step *= 2;
    }
  }
  return recipe;
}

void Planner::write_plane(int plane) {
  const PlaneFormat& format = plan_.output.planes[plane];
  if (format.channels_where([&](Component own) { return recipes_.contains(own); }) == 0) {
    return filter_plane(plane, Copy{}, format.all_channels());
  }

  std::vector<Compose::Recipe> channels(format.channels);
  for (int channel = 0; channel < format.channels; ++channel) {
    channels[channel] = recipe_for(plane, channel);
  }
  const auto* first = std::get_if<Compose::Constant>(&channels.front());
  const auto is_first = [&](const Compose::Recipe& recipe) {
    const auto* constant = std::get_if<Compose::Constant>(&recipe);
    return constant != nullptr && constant->value == first->value;
  };
  if (first != nullptr && format.is_plain() && std::ranges::all_of(channels, is_first)) {
    return filter_plane(plane, Fill{first->value}, format.all_channels());
  }
  add_compose(std::move(channels), {In::target, plane});
}

void Planner::add_compose(std::vector<Compose::Recipe> channels, PlaneId target) {
  std::vector<PlaneId> inputs;
  for (Compose::Recipe& recipe : channels) {
    for (Compose::Samples& samples : samples_in(recipe)) {
      samples.input = index_in(inputs, numbered_[samples.input]);
    }
  }
  plan_.steps.push_back({Compose{std::move(channels)}, plan_.format_of(target).all_channels(),
                         std::move(inputs), target});
}

}  // namespace cufilters
