// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/plan/backend.h"
#include "core/plan/frame_plan.h"
#include "core/plan/readings.h"
#include "core/plan/region_tables.h"

namespace cufilters {

/// What the frames of one source leave for the next. It serves one executor, and must go first.
class History {
 public:
  /// The next frame does not follow the last one.
  void forget() { scan_.reset(); }

 private:
  friend class Executor;

  struct Field {
    GrowingBuffer memory;  // two frames' worth, which take turns
    std::vector<PlaneFormat> formats;
    int turn = 0;
  };

  std::optional<Scan> scan_;
  std::array<Field, 2> fields_;
};

/// What is to be done to one frame.
struct Job {
  const std::shared_ptr<const FramePlan>& plan;
  History& history;
  Scan scan = Scan::progressive;
  Regions regions{};           // of the kind that the plan was made for
  bool on_one_stream = false;  // no step runs beside another, which saves the host four calls
};

/// Gives a plan's resources their memory, and its steps to a back end.
class Executor {
 public:
  explicit Executor(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}

  Backend& backend() { return *backend_; }
  /// For any thread.
  Readings::Values readings() const { return readings_.latest(); }

  /// The frames lie in the back end's own kind of memory.
  void run(const Job& job, const SourceFrame& source, const TargetFrame& target);

 private:
  struct Picture;

  std::uint8_t* take_sums(std::size_t bytes);
  void run_steps(const Picture& picture);
  void run_step(const Picture& picture, std::size_t index, bool aside);

  std::unique_ptr<Backend> backend_;
  std::shared_ptr<const FramePlan> plan_;  // whose steps the back end knows
  GrowingBuffer frame_memory_;
  GrowingBuffer sum_memory_;
  std::span<std::uint8_t> cleared_sums_;
  Readings readings_;
  RegionSupplier region_supplier_;
  // These are members only to keep their memory.
  std::vector<Input> inputs_;
  std::vector<Output> outputs_;
};

}  // namespace cufilters
