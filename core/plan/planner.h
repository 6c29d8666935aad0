// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <map>
#include <vector>

#include "core/plan/plan.h"

namespace cufilters {

/// Builds a plan. A filter works on whole planes where its op can, and else on single components,
/// which the planner takes out of the input and puts into the output. All else is copied.
///
/// In the recipes that a filter sees, `Samples::input` is the planner's own number for a plane.
class Planner {
 public:
  Planner(const Format& format, Border border) : Planner(format, format, border) {}
  Planner(const Format& format, const Format& output, Border border);

  /// Runs an op from a plain plane of the input to the same plane of the output.
  void filter_plane(int plane, Op op, ChannelMask channels);
  /// Runs an op on planes of one channel.
  void add(Op op, std::vector<PlaneId> inputs, PlaneId target);

  /// The format of a component by itself.
  PlaneFormat format_of(Component component) const;
  /// A plain plane that holds only this component of the input.
  PlaneId isolate(Component component);
  /// A plain plane to write this component of the output to.
  PlaneId place_for(Component component);
  /// A new plane of the frame's size, for values that are no component. Its black is 0.
  PlaneId new_plane();
  /// Fills a plane from new_plane().
  void compose(PlaneId target, Compose::Recipe recipe);

  Compose::Samples samples_of(Component input);
  Compose::Samples samples_of(PlaneId plane);
  void set(Component output, Compose::Recipe recipe);

  Plan finish() &&;

 private:
  PlaneId new_scratch(const PlaneFormat& format);
  int number_of(PlaneId plane);
  Compose::Recipe recipe_for(int plane, int channel);
  void write_plane(int plane);
  void add_compose(std::vector<Compose::Recipe> channels, PlaneId target);

  Plan plan_;
  std::vector<PlaneId> numbered_;
  std::map<Component, Compose::Recipe> recipes_;
  std::array<bool, kMaxPlanes> written_{};
};

}  // namespace cufilters
