// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/frame.h"
#include "core/pass.h"
#include "core/plan.h"

namespace cufilters {

/// Runs a plan over a stream of frames, from one thread at a time. Failures are exceptions.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Takes effect on the next frame, and keeps the history.
  void set_plan(Plan plan);
  const Plan& plan() const { return plan_; }

  /// The next frame does not follow the last one.
  void forget_history() { previous_scan_.reset(); }

  /// The frames lie in the back end's own kind of memory. On a device the work is only queued.
  void run(const SourceFrame& source, const TargetFrame& target, Scan scan);

 private:
  virtual void on_new_plan() {}
  /// Memory for the planes between steps, aligned to 64 bytes or more. It need keep nothing.
  virtual std::uint8_t* reserve_scratch(std::size_t bytes) = 0;
  virtual void run_pass(int step, const Op& op, const Pass& pass, Inputs inputs) = 0;

  Plan plan_;
  std::optional<Scan> previous_scan_;
};

}  // namespace cufilters
