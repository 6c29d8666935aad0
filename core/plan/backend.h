// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/frame/frame.h"
#include "core/ops/pass.h"
#include "core/plan/plan.h"

namespace cufilters {

/// Runs a plan over a stream of frames, from one thread at a time. Failures are exceptions.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Takes effect on the next frame, and keeps the history.
  void set_plan(Plan plan);
  const Plan& plan() const { return plan_; }

  /// Confines the next frames, or with nothing no longer does. Within the regions the result is
  /// that of the whole frame, and elsewhere the source. Each run() reads the rectangles. The plan
  /// must keep the format.
  void set_regions(std::optional<Regions> regions) { regions_ = regions; }

  /// The next frame does not follow the last one.
  void forget_history() { previous_scan_.reset(); }

  /// The frames lie in the back end's own kind of memory. On a device the work is only queued.
  void run(const SourceFrame& source, const TargetFrame& target, Scan scan);

 private:
  virtual void on_new_plan() {}
  /// Memory for the planes between steps, aligned to 64 bytes or more. It need keep nothing.
  virtual std::uint8_t* reserve_scratch(std::size_t bytes) = 0;
  /// The same rectangles, in the back end's own kind of memory.
  virtual std::span<const Rectangle> place_rectangles(std::span<const Rectangle> rectangles) {
    return rectangles;
  }
  /// Around a frame's steps. A back end may overlap those that share nothing.
  virtual void begin_steps() {}
  virtual void end_steps() {}
  /// After a failure: ends whatever work the caller could not wait for.
  virtual void abandon_steps() noexcept {}
  /// RegionBlend, which is no step, comes last and as step 0.
  virtual void run_pass(int step, const Op& op, const Pass& pass, Inputs inputs) = 0;

  struct Picture;

  void run_steps(const Picture& picture, const std::optional<Regions>& placed,
                 bool follows_previous);
  void restore(const SourceFrame& source, const TargetFrame& target, Scan scan,
               const Regions& placed);

  Plan plan_;
  std::vector<bool> confinable_;  // for each step, whether it may skip what regions would not keep
  std::optional<Regions> regions_;
  std::optional<Scan> previous_scan_;
};

}  // namespace cufilters
