// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/regions/region_list.h"
#include "tests/reference/reference.h"
#include "tests/support/runner.h"

namespace cufilters::test {

struct Placement {
  Spacing source;
  Spacing target;
};

/// As a buffer pool would place frames, with room for a stray write to show.
constexpr Placement kAligned{{64, 64}, {64, 64}};

struct Confinement {
  std::vector<Area> areas;
  double margin = 0;
  bool inverted = false;
  Shape shape = Shape::rectangle;
  double feather = 0;
  MaskSource source = MaskSource::none;
  std::vector<Mask> masks{};
  Sweep sweep{};  // of each area
};

/// Several back ends that get the same frames. A wrong sample, a stray write, an exception or any
/// disagreement fails the running test.
class Panel {
 public:
  /// Every instruction set that this machine has.
  void add_cpu_targets();
  /// The best instruction set.
  void add_cpu(int threads);
  void add_cuda();
  void remove_last() { members_.pop_back(); }

  /// Holds a stream's first frame to the definition, and returns the result.
  Picture check(const Settings& settings, const Picture& input, Placement placement = kAligned);
  /// The same for a frame that follows the last one checked.
  Picture check_next(const Settings& settings, const Picture& input,
                     Placement placement = kAligned);
  /// Without the definition, which is slow: every back end gives one result, `repeats` times.
  Picture check_agreement(const Settings& settings, const Picture& input, int repeats = 1,
                          Placement placement = kAligned);
  /// The same, once, for a frame that follows the last one.
  void check_next_agreement(const Settings& settings, const Picture& input);
  /// A stream's first frame, filtered only in the regions, must be exactly `expected`.
  void check_confined(const Settings& settings, const Confinement& regions, const Picture& input,
                      const Picture& expected, Placement placement = kAligned);
  /// The same where the definition allows several results. Returns the one that it was.
  Picture check_confined(const Settings& settings, const Confinement& regions, const Picture& input,
                         const Expectation& expectation, Placement placement = kAligned);
  /// The same for a frame that follows the last one.
  Picture check_next_confined(const Settings& settings, const Confinement& regions,
                              const Picture& input, const Expectation& expectation,
                              Placement placement = kAligned);

 private:
  struct Member {
    std::string name;
    std::unique_ptr<Runner> runner;
    int failures = 0;
  };
  class Trial;

  void confine(const Regions& regions);
  void forget_history();
  void run(Trial& trial);

  std::vector<Member> members_;
  Reference reference_;
};

}  // namespace cufilters::test
