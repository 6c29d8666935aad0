// SPDX-License-Identifier: LGPL-2.1-or-later
// docs/denoising.md explains the method.
#include "filters/denoise.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <utility>
#include <vector>

#include "filters/common/luma.h"

namespace cufilters {
namespace {

using Resources = std::vector<ResourceId>;

constexpr std::array kQualities{
    Choice{DenoiseQuality::fast, "fast", "For many streams, or a CPU"},
    Choice{DenoiseQuality::normal, "normal", "The usual choice"},
    Choice{DenoiseQuality::best, "best", "For recordings that are worth the time"}};

/// What a quality spends its time on.
struct Effort {
  bool follows_detail;  // else motion is found and followed in blocks of twice the size
  int polishings;       // of the motion
  int merge_lattices;
  int shrink_lattices;
};

constexpr std::array kEfforts{Effort{false, 0, 1, 1}, Effort{true, 1, 1, 2}, Effort{true, 2, 2, 4}};

Resources joined(std::initializer_list<Resources> lists) {
  Resources all;
  for (const Resources& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

double lanczos(double distance) {
  constexpr double kLobes = Warp::kTaps / 2.0;
  if (distance == 0) return 1;
  const double angle = std::numbers::pi * distance;
  return kLobes * std::sin(angle) * std::sin(angle / kLobes) / (angle * angle);
}

/// The mean is moved in every frame, so whatever blur this has adds up.
Warp lanczos_warp(bool overlaps) {
  Warp warp{overlaps, {}};
  for (int phase = 0; phase < Warp::kPhases; ++phase) {
    std::array<double, Warp::kTaps> running{};
    double sum = 0;
    for (int tap = 0; tap < Warp::kTaps; ++tap) {
      running[tap] = sum += lanczos(tap - 2 - static_cast<double>(phase) / Warp::kPhases);
    }
    // To round the running sums keeps the total exact.
    long given = 0;
    for (int tap = 0; tap < Warp::kTaps; ++tap) {
      const long due = std::lround(running[tap] / sum * (1 << Warp::kTapBits));
      warp.taps[phase][tap] = static_cast<std::int8_t>(due - std::exchange(given, due));
    }
  }
  return warp;
}

class DenoisePlanner {
 public:
  DenoisePlanner(const DenoiseSettings& settings, const Format& format)
      : settings_(settings),
        effort_(kEfforts.at(static_cast<int>(settings.quality))),
        is_rgb_(!format.has(Component::luma)),
        planner_(format, Border::reflect) {
    if (is_rgb_) {
      components_.assign(kRgb.begin(), kRgb.end());
    } else if (format.is_gray() || settings.chroma_strength == 0 ||
               planner_.format_of(Component::cb).height == 0) {
      components_ = {Component::luma};
    } else {
      components_ = {Component::luma, Component::cb, Component::cr};
    }
    for (const Component component : components_) {
      formats_.push_back(working_format(planner_.format_of(component)));
    }
  }

  Plan plan() && {
    Resources sources;
    Resources targets;
    for (const Component component : components_) {
      sources.push_back(planner_.isolate(component));
      targets.push_back(planner_.place_for(component));
    }
    const Resources inputs = settings_.temporal ? merge_with_past(sources) : measure_alone(sources);
    const Resources results = is_rgb_ ? new_planes() : targets;
    add(ShrinkTiles{effort_.shrink_lattices}, inputs, results);
    if (is_rgb_) add(FromOpponent{}, joined({sources, results}), targets);
    return std::move(planner_).finish();
  }

 private:
  /// One or two pictures at ever smaller sizes, from their own.
  struct Level {
    PlaneFormat format;
    Resources pictures;
  };
  static constexpr int kQuarterSize = 2;

  void convert(const Resources& sources, const Resources& frame) {
    add(is_rgb_ ? Op{ToOpponent{}} : Op{Widen{}}, sources, frame);
  }

  // These two return ShrinkTiles' inputs.
  Resources measure_alone(const Resources& sources) {
    const Resources frame = new_planes();
    convert(sources, frame);
    const ResourceId brightness = pyramid_of({frame[0]}, kQuarterSize).back().pictures[0];
    const ResourceId models = new_resource(FitNoise::models_for(planes()));
    measure(joined({{brightness}, frame}), {}, models);
    return joined({{brightness, models}, frame});
  }

  Resources merge_with_past(const Resources& sources) {
    Resources frame;
    Resources last_frame;
    for (const PlaneFormat& format : formats_) {
      const Planner::Kept kept = planner_.keep(format);
      frame.push_back(kept.next);
      last_frame.push_back(kept.previous);
    }
    convert(sources, frame);
    const ResourceId changed =
        planner_.new_resource({Lifetime::sum, Extent::other, table_format(1)});
    add(DetectChange{}, joined({frame, last_frame}), {changed});

    Resources last;  // the means, and then their shares
    Resources next;
    Resources moved;
    for (const bool of_shares : {false, true}) {
      for (const PlaneFormat& plane : formats_) {
        const PlaneFormat format = of_shares ? shares_for(plane) : plane;
        const Planner::Kept kept = planner_.keep(format);
        last.push_back(kept.previous);
        next.push_back(kept.next);
        moved.push_back(new_resource(format));
      }
    }
    const std::vector<Level> pyramid = pyramid_of({frame[0], last[0]}, coarsest_level());
    const ResourceId field = find_motion(pyramid);
    add(lanczos_warp(effort_.follows_detail), joined({{field}, last}), moved);

    const ResourceId brightness = pyramid[kQuarterSize].pictures[0];
    const Planner::Kept models = planner_.keep(FitNoise::models_for(planes()));
    measure(joined({{brightness}, frame, moved, {field}}), {models.previous, changed}, models.next);
    add(MergeTiles{effort_.merge_lattices}, joined({{brightness, models.next}, frame, moved}),
        next);
    add(RestoreIfUnchanged{}, joined({{changed}, last}), next);
    return joined({{brightness, models.next}, next});
  }

  /// Each level follows motion of about two of its pixels.
  int coarsest_level() const {
    constexpr int kLongestSide = 64;
    int level = kQuarterSize;
    while (std::max(formats_[0].width, formats_[0].height) > kLongestSide << level) ++level;
    return level;
  }

  std::vector<Level> pyramid_of(const Resources& pictures, int coarsest) {
    std::vector<Level> levels{{formats_[0], pictures}};
    while (std::ssize(levels) <= coarsest) {
      Level half{Halve::halved(levels.back().format), pictures};
      for (ResourceId& picture : half.pictures) picture = new_resource(half.format);
      add(Halve{}, levels.back().pictures, half.pictures);
      levels.push_back(half);
    }
    return levels;
  }

  ResourceId find_motion(const std::vector<Level>& pyramid) {
    Resources field;
    const auto search = [&](const Op& op, const Level& on, const Level& cells) {
      const ResourceId found = new_resource(TrackMotion::field_for(cells.format));
      add(op, joined({on.pictures, field}), {found});
      field = {found};
    };
    for (std::size_t level = pyramid.size() - 1; level > 1; --level) {
      search(TrackMotion{true, 2}, pyramid[level], pyramid[level]);
    }
    // At half size, refining gains nothing that the step at full size does not.
    search(TrackMotion{effort_.follows_detail, 0}, pyramid[1], pyramid[1]);
    for (int round = 0; round < effort_.polishings; ++round) {
      search(ChooseMotion{}, pyramid[1], pyramid[1]);
      search(RefineMotion{}, pyramid[0], pyramid[1]);
    }
    return field.front();
  }

  void measure(const Resources& pictures, const Resources& history, ResourceId models) {
    const PlaneFormat source = planner_.format_of(components_[0]);
    const double code = 1 << (kWorkingDepth - source.depth);
    const double full_scale = source.max_value() * code;
    // Of the variance of white noise in R, G and B, each of ToOpponent's planes has this much.
    const std::array shares =
        is_rgb_ ? std::array{1 / 3.0, 1 / 2.0, 3 / 8.0} : std::array{1.0, 1.0, 1.0};
    FitNoise fit{{}, static_cast<float>(1 / (full_scale * std::sqrt(shares[0])))};
    for (int plane = 0; plane < planes(); ++plane) {
      const double given = std::pow(settings_.noise_level * full_scale, 2) * shares[plane];
      const double strength = settings_.strength * (plane > 0 ? settings_.chroma_strength : 1);
      fit.uses[plane] = {settings_.noise_level < 0 ? -1 : static_cast<float>(given),
                         static_cast<float>(strength * strength)};
    }
    const ResourceId samples = new_resource(SampleNoise::samples_for(planes()));
    add(SampleNoise{static_cast<float>(code * code / 16)}, pictures, {samples});
    add(fit, joined({{samples}, history}), {models, planner_.new_reading()});
  }

  int planes() const { return static_cast<int>(formats_.size()); }

  ResourceId new_resource(const PlaneFormat& format) {
    return planner_.new_resource({Lifetime::frame, Extent::other, format});
  }

  Resources new_planes() {
    Resources planes;
    for (const PlaneFormat& format : formats_) planes.push_back(new_resource(format));
    return planes;
  }

  void add(Op op, Resources inputs, Resources outputs) {
    planner_.add({std::move(op), formats_[0], 1, std::move(inputs), std::move(outputs)});
  }

  const DenoiseSettings& settings_;
  Effort effort_;
  bool is_rgb_;
  Planner planner_;
  std::vector<Component> components_;
  std::vector<PlaneFormat> formats_;  // of their working planes
};

}  // namespace

Properties DenoiseSettings::properties() {
  return {
      Property({"strength", "Strength", "A factor on the noise level (0 = pass frames through)"},
               strength, 0, 4),
      Property({"chroma-strength", "Chroma strength", "A further factor for colour"},
               chroma_strength, 0, 4),
      Property({"noise-level", "Noise level",
                "The deviation of white noise, as a share of full scale (negative = measure "
                "it, by brightness and by frequency)"},
               noise_level, -1, 0.5),
      Property({"temporal", "Temporal",
                "Use the frames before; turn it off for a folder of photographs"},
               temporal),
      Property({"quality", "Quality", "Time against quality"}, quality, "GstCuDenoiseQuality",
               kQualities)};
}

Plan DenoiseSettings::plan(const Format& format) const {
  if (strength == 0 || noise_level == 0) return copy_plan(format);
  return DenoisePlanner(*this, format).plan();
}

}  // namespace cufilters
