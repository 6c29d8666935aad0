// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/plan/planner.h"

#include <algorithm>
#include <set>
#include <span>
#include <stdexcept>
#include <utility>

namespace cufilters {
namespace {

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

int index_in(std::vector<ResourceId>& planes, ResourceId plane) {
  if (std::ranges::find(planes, plane) == planes.end()) planes.push_back(plane);
  return static_cast<int>(std::ranges::find(planes, plane) - planes.begin());
}

}  // namespace

PlaneFormat component_format(const Format& format, Component component) {
  PlaneFormat alone = format.planes[find(component, format).plane];
  if (comes_twice(component, alone)) {
    alone.width = format.width;
    alone.halved_x = false;
  }
  alone.channels = 1;
  alone.components = {component};
  alone.big_endian = false;
  return alone;
}

Planner::Planner(const Format& format, const Format& output, Border border)
    : plan_{format, border}, output_(output) {
  for (const auto& plane : format.planes) plan_.add({Lifetime::source, Extent::picture, plane});
  for (const auto& plane : output.planes) plan_.add({Lifetime::target, Extent::picture, plane});
}

void Planner::filter_plane(int plane, Op op, ChannelMask channels) {
  add({std::move(op),
       output_.planes[plane],
       channels,
       {source_plane(plane)},
       {target_plane(plane)}});
}

void Planner::add(Op op, std::vector<ResourceId> inputs, ResourceId target) {
  const PlaneFormat& format = plan_.resources[target].format;
  add({std::move(op), format, format.all_channels(), std::move(inputs), {target}});
}

void Planner::add(Step step) {
  for (const ResourceId output : step.outputs) {
    if (plan_.resources[output].lifetime != Lifetime::target) continue;
    const int plane = output - target_plane(0);
    if (std::exchange(written_[plane], true) || std::holds_alternative<Copy>(step.op)) continue;
    plan_.changed_planes.push_back(plane);
  }
  plan_.steps.push_back(std::move(step));
}

Planner::Kept Planner::keep(const PlaneFormat& format) {
  return {plan_.add({Lifetime::previous, Extent::other, format}),
          plan_.add({Lifetime::next, Extent::other, format})};
}

ResourceId Planner::isolate(Component component) {
  const int plane = find(component, plan_.format).plane;
  if (holds_one_component(plan_.format.planes[plane])) return source_plane(plane);
  if (!isolated_.contains(component)) {
    isolated_[component] = new_scratch(format_of(component));
    compose(isolated_[component], Compose::Move{samples_of(component)});
  }
  return isolated_[component];
}

ResourceId Planner::place_for(Component component) {
  const int plane = find(component, output_).plane;
  if (holds_one_component(output_.planes[plane])) return target_plane(plane);
  const ResourceId alone = new_scratch(format_of(component));
  set(component, Compose::Move{samples_of(alone)});
  return alone;
}

std::vector<Planner::Route> Planner::routes_for(bool (*wanted)(Component)) {
  const auto is_other_colour = [&](Component own) {
    return !wanted(own) && own != Component::alpha && own != Component::padding;
  };
  std::vector<Route> routes;
  for (int index = 0; index < output_.plane_count; ++index) {
    const PlaneFormat& plane = output_.planes[index];
    const ChannelMask channels = plane.channels_where(wanted);
    if (channels != 0 && plane.is_plain() && plane.channels_where(is_other_colour) == 0) {
      routes.push_back({plane, channels, source_plane(index), target_plane(index)});
      continue;
    }
    for (const Component own : std::set(plane.components.begin(), plane.components.end())) {
      if (wanted(own)) routes.push_back({format_of(own), 1, isolate(own), place_for(own)});
    }
  }
  return routes;
}

void Planner::compose(ResourceId target, Compose::Recipe recipe) {
  add_compose({std::move(recipe)}, target);
}

Compose::Samples Planner::samples_of(Component input) const {
  const auto [plane, channel] = find(input, plan_.format);
  const PlaneFormat& format = plan_.format.planes[plane];
  return {source_plane(plane), channel, format.channels / (comes_twice(input, format) ? 2 : 1)};
}

void Planner::set(Component output, Compose::Recipe recipe) {
  recipes_[output] = std::move(recipe);
}

void Planner::compose_unfiltered(const std::function<Compose::Recipe(Component)>& recipe_of) {
  for (int plane = 0; plane < output_.plane_count; ++plane) {
    const PlaneFormat& format = output_.planes[plane];
    std::vector<Compose::Recipe> channels(format.channels);
    std::transform(format.components.begin(), format.components.begin() + format.channels,
                   channels.begin(), recipe_of);
    plan_.unfiltered[plane] = new_scratch(format);
    add_compose(std::move(channels), plan_.unfiltered[plane]);
  }
}

Plan Planner::finish() && {
  for (int plane = 0; plane < output_.plane_count; ++plane) {
    if (!written_[plane]) write_plane(plane);
  }
  return std::move(plan_);
}

ResourceId Planner::new_scratch(const PlaneFormat& format) {
  return plan_.add({Lifetime::frame, Extent::picture, format});
}

ResourceId Planner::new_plane_like(const Format& format) {
  PlaneFormat plane =
      component_format(format, format.has(Component::luma) ? Component::luma : Component::green);
  plane.components = {Component::padding};
  return new_scratch(plane);
}

Compose::Recipe Planner::recipe_for(int plane, int channel) const {
  const PlaneFormat& format = output_.planes[plane];
  const Component component = format.components[channel];
  const auto given = recipes_.find(component);
  if (given == recipes_.end()) {
    return Compose::Move{{source_plane(plane), channel, format.channels}};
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
  const PlaneFormat& format = output_.planes[plane];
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
  add_compose(std::move(channels), target_plane(plane));
}

void Planner::add_compose(std::vector<Compose::Recipe> channels, ResourceId target) {
  std::vector<ResourceId> inputs;
  for (Compose::Recipe& recipe : channels) {
    for (Compose::Samples& samples : samples_in(recipe)) {
      samples.input = index_in(inputs, samples.input);
    }
  }
  add(Compose{std::move(channels)}, std::move(inputs), target);
}

Plan copy_plan(const Format& format) {
  return Planner(format, Border::replicate).finish();
}

}  // namespace cufilters
