// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/backend/panel.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdint>
#include <exception>
#include <optional>
#include <utility>

#include "cpu/runtime/backend.h"
#include "tests/support/gpu.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

// One fault tends to fail hundreds of cases, and the first few say it all.
constexpr int kMostFailuresShown = 3;

// Differs from the target's mark, so that copied padding shows.
constexpr std::uint8_t kSourceMark = 0x3C;

/// Makes Highway report one instruction set, to the whole process, for a scope.
class OnlyTarget {
 public:
  explicit OnlyTarget(std::int64_t target) { hwy::SetSupportedTargetsForTest(target); }
  OnlyTarget(const OnlyTarget&) = delete;
  OnlyTarget& operator=(const OnlyTarget&) = delete;
  ~OnlyTarget() { hwy::SetSupportedTargetsForTest(0); }
};

/// The CPU back end in one instruction set. It asks Highway on each pass, not when it is made.
class TargetRunner final : public Runner {
 public:
  explicit TargetRunner(std::int64_t instruction_set) : instruction_set_(instruction_set) {}

  Filtering& filtering() override { return host_->filtering(); }

  void run(const PackedFrame& source, PackedFrame& target, Scan scan) override {
    const OnlyTarget only(instruction_set_);
    host_->run(source, target, scan);
  }

 private:
  std::int64_t instruction_set_;
  std::unique_ptr<Runner> host_ = make_host_runner(cpu::make_backend(1));
};

}  // namespace

/// One frame, which is given to each back end in turn.
class Panel::Trial {
 public:
  Trial(const Settings& settings, const Picture& input, Placement placement,
        std::optional<Expectation> expectation, RegionUse regions = {})
      : settings_(settings),
        info_(input.info),
        output_(output_of(settings, info_)),
        plan_(plan_for(settings, info_, regions)),
        source_{make_layout(info_, placement.source), {}},
        target_layout_(make_layout(output_, placement.target)),
        expectation_(std::move(expectation)) {
    source_.bytes = pack(input, source_.layout, kSourceMark);
  }

  Fault run_on(const Member& member) {
    PackedFrame target{target_layout_, Bytes(target_layout_.size, kPaddingMark)};
    try {
      member.runner->filtering().plan = plan_;
      member.runner->run(source_, target, info_.scan);
    } catch (const std::exception& error) {
      return error.what();
    }
    if (target.bytes == first_bytes_) return std::nullopt;
    if (first_bytes_.empty()) {
      first_bytes_ = target.bytes;
      first_name_ = member.name;
    }
    return examine(target.bytes);
  }

  /// All zeros if no back end gave one.
  Picture result() const {
    return unpack(first_bytes_.empty() ? Bytes(target_layout_.size) : first_bytes_, output_,
                  target_layout_);
  }

  std::string description() const {
    return describe(settings_) + "\n  " + describe(info_) + "\n  from " + describe(source_.layout) +
           " to " + describe(target_layout_);
  }

 private:
  Fault examine(const Bytes& bytes) const {
    if (expectation_) {
      const Picture output = unpack(bytes, output_, target_layout_);
      if (Fault fault = first_violation(output, *expectation_)) return fault;
    }
    if (bytes != first_bytes_) {
      const Picture output = unpack(bytes, output_, target_layout_);
      if (const Fault fault = first_difference(output, result())) {
        return *fault + " as on " + first_name_;
      }
    }
    return first_stray_byte(bytes, output_, target_layout_);
  }

  Settings settings_;
  VideoInfo info_;
  VideoInfo output_;
  std::shared_ptr<const FramePlan> plan_;
  PackedFrame source_;
  FrameLayout target_layout_;
  std::optional<Expectation> expectation_;
  Bytes first_bytes_;
  std::string first_name_;
};

void Panel::add_cpu_targets() {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    members_.push_back({hwy::TargetName(target), std::make_unique<TargetRunner>(target)});
  }
}

void Panel::add_cpu(int threads) {
  members_.push_back({"the CPU with n-threads=" + std::to_string(threads),
                      make_host_runner(cpu::make_backend(threads))});
}

void Panel::add_cuda() {
  members_.push_back({"CUDA", make_device_runner(open_gpu())});
}

Picture Panel::check(const Settings& settings, const Picture& input, Placement placement) {
  forget_history();
  return check_next(settings, input, placement);
}

Picture Panel::check_next(const Settings& settings, const Picture& input, Placement placement) {
  Trial trial(settings, input, placement, reference_.next(settings, input));
  run(trial);
  return trial.result();
}

Picture Panel::check_agreement(const Settings& settings, const Picture& input, int repeats,
                               Placement placement) {
  Trial trial(settings, input, placement, std::nullopt);
  for (int repeat = 0; repeat < repeats; ++repeat) {
    forget_history();
    run(trial);
  }
  return trial.result();
}

void Panel::check_next_agreement(const Settings& settings, const Picture& input) {
  Trial trial(settings, input, kAligned, std::nullopt);
  run(trial);
}

void Panel::check_confined(const Settings& settings, const Confinement& regions,
                           const Picture& input, const Picture& expected, Placement placement) {
  check_confined(settings, regions, input, unchanged(expected), placement);
}

Picture Panel::check_confined(const Settings& settings, const Confinement& regions,
                              const Picture& input, const Expectation& expectation,
                              Placement placement) {
  // A result that is skipped by mistake must not find the right values left in working memory.
  check_agreement(settings, all_zero(input.info));
  forget_history();
  return check_next_confined(settings, regions, input, expectation, placement);
}

Picture Panel::check_next_confined(const Settings& settings, const Confinement& regions,
                                   const Picture& input, const Expectation& expectation,
                                   Placement placement) {
  RegionSettings chosen{.margin = regions.margin,
                        .inverted = regions.inverted,
                        .shape = regions.shape,
                        .feather = regions.feather,
                        .mask = regions.source};
  if (regions.source != MaskSource::alpha || !regions.areas.empty()) chosen.labels.emplace();
  RegionList list;
  list.begin_frame(chosen, to_core_format(input.info));
  for (const Area& area : regions.areas) list.add(area, regions.sweep);
  for (const Mask& mask : regions.masks) list.add(mask);
  confine(list.finish());
  Trial trial(settings, input, placement, expectation, chosen.use());
  SCOPED_TRACE(regions.inverted ? "outside the regions" : "inside the regions");
  run(trial);
  confine({});
  return trial.result();
}

void Panel::confine(const Regions& regions) {
  for (const Member& member : members_) member.runner->filtering().regions = regions;
}

void Panel::forget_history() {
  reference_ = {};
  for (const Member& member : members_) member.runner->filtering().history.forget();
}

void Panel::run(Trial& trial) {
  ASSERT_FALSE(members_.empty());
  for (Member& member : members_) {
    const Fault fault = trial.run_on(member);
    if (fault && ++member.failures <= kMostFailuresShown) {
      ADD_FAILURE() << "On " << member.name << ": " << *fault << "\n  " << trial.description();
    }
  }
}

}  // namespace cufilters::test
