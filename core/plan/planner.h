// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "core/plan/confinement.h"
#include "core/plan/plan.h"

namespace cufilters {

/// The format of a component by itself.
PlaneFormat component_format(const Format& format, Component component);

/// Builds a plan. A filter works on whole planes where its op can, and else on single components,
/// which the planner takes out of the input and puts into the output. All else is copied.
///
/// In the recipes that a filter sees, `Samples::input` is a ResourceId.
class Planner {
 public:
  Planner(const Format& format, Border border) : Planner(format, format, border) {}
  Planner(const Format& format, const Format& output, Border border);

  /// Runs an op from a plain plane of the input to the same plane of the output.
  void filter_plane(int plane, Op op, ChannelMask channels);
  /// Runs an op over the pixels of `target`, from planes of one channel. A reduction works through
  /// those of its input, and so needs a Step.
  void add(Op op, std::vector<ResourceId> inputs, ResourceId target);
  /// Runs any op. A plane of the output that it writes must be written whole.
  void add(Step step);

  ResourceId new_resource(const Resource& resource) { return plan_.add(resource); }
  struct Kept {
    ResourceId previous;
    ResourceId next;
  };
  /// Memory that lasts from one frame to the next, for as long as the plans keep the same formats.
  Kept keep(const PlaneFormat& format);
  /// The next of the filter's kReadings.
  ResourceId new_reading() {
    return plan_.add({Lifetime::reading, Extent::other, table_format(1)});
  }

  /// Planes with each luma pixel's weight, in 16 bits.
  ResourceId alpha_weights() { return add_weights(plan_, {.by_alpha = true}); }
  ResourceId weights_in(RegionUse regions) { return region_weights(plan_, regions); }

  const Format& output() const { return output_; }
  PlaneFormat format_of(Component input) const { return component_format(plan_.format, input); }
  PlaneFormat format_of(ResourceId id) const { return plan_.resources[id].format; }
  /// A plain plane that holds only this component of the input.
  ResourceId isolate(Component component);
  /// A plain plane to write this component of the output to.
  ResourceId place_for(Component component);
  /// A new plane of the frame's size, for values that are no component. Its black is 0.
  ResourceId new_plane() { return new_plane_like(plan_.format); }
  /// The same, at the output's depth.
  ResourceId new_output_plane() { return new_plane_like(output_); }

  /// Plain planes to read and to write.
  struct Route {
    PlaneFormat format;
    ChannelMask channels;
    ResourceId source;
    ResourceId target;
  };
  /// For an op that treats these components alike: as few planes as hold them and no other colour.
  std::vector<Route> routes_for(bool (*wanted)(Component));

  /// Fills a plane from new_plane().
  void compose(ResourceId target, Compose::Recipe recipe);

  Compose::Samples samples_of(Component input) const;
  static Compose::Samples samples_of(ResourceId plane) { return {plane, 0, 1}; }
  void set(Component output, Compose::Recipe recipe);
  /// Makes what lies outside regions, where the output has another format than the input.
  void compose_unfiltered(const std::function<Compose::Recipe(Component)>& recipe_of);

  Plan finish() &&;

 private:
  ResourceId new_scratch(const PlaneFormat& format);
  ResourceId new_plane_like(const Format& format);
  Compose::Recipe recipe_for(int plane, int channel) const;
  void write_plane(int plane);
  void add_compose(std::vector<Compose::Recipe> channels, ResourceId target);

  Plan plan_;
  Format output_;
  std::map<Component, ResourceId> isolated_;
  std::map<Component, Compose::Recipe> recipes_;
  std::array<bool, kMaxPlanes> written_{};
};

/// Copies every plane.
Plan copy_plan(const Format& format);

}  // namespace cufilters
