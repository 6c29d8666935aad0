// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/denoise/denoise.h"

#include <optional>
#include <utility>
#include <vector>

#include "tests/filters/filter.h"

namespace cufilters::test {
namespace denoise {
namespace {

struct Past {
  std::vector<Plane> planes;
  std::vector<Mean> means;
  std::vector<Model> models;
};

/// One picture on its way, as planes of 16 bits.
class Denoising {
 public:
  Denoising(const DenoiseSettings& settings, const Picture& picture)
      : settings_(settings),
        format_(*picture.info.format),
        quality_(static_cast<int>(settings.quality)),
        code_(65536 >> format_.depth) {
    for (const auto& [component, plane] : picture.components) {
      const bool is_colour = is_chroma(component) && settings.chroma_strength > 0;
      if (component != Component::luma && !is_rgb(component) && !is_colour) continue;
      components_.push_back(component);
      samples_.push_back(transformed(plane, [&](int value) { return value * code_; }));
    }
    planes_ = in_rgb() ? opponent() : samples_;
  }

  void expect(Expectation& expectation, std::any& history) const {
    std::vector<Plane> clean = cleaned(history);
    if (in_rgb()) clean = in_colours(clean);
    for (std::size_t index = 0; index < clean.size(); ++index) {
      expectation.at(components_[index]) = transformed(clean[index], [&](int value) {
        return exactly(std::clamp(divided(value, code_), 0, format_.max_value()));
      });
    }
  }

 private:
  bool in_rgb() const { return is_rgb(components_[0]); }

  template <typename ValueAt>
  std::vector<Plane> three_planes(ValueAt value_at) const {
    std::vector<Plane> planes;
    for (const int index : {0, 1, 2}) {
      planes.push_back(make_grid(samples_[0].width(), samples_[0].height(),
                                 [&](int x, int y) { return value_at(index, x, y); }));
    }
    return planes;
  }

  std::vector<Plane> opponent() const {
    return three_planes([&](int index, int x, int y) {
      const int red = samples_[0].at(x, y);
      const int green = samples_[1].at(x, y);
      const int blue = samples_[2].at(x, y);
      return std::array{(red + green + blue) / 3, 32768 + floor_divided(red - blue, 2),
                        32768 + floor_divided(red - 2 * green + blue, 4)}[index];
    });
  }

  std::vector<Plane> in_colours(const std::vector<Plane>& clean) const {
    constexpr std::array<std::array<int, 3>, 3> kThirds{{{3, 3, 2}, {3, 0, -4}, {3, -3, 2}}};
    return three_planes([&](int colour, int x, int y) {
      int change = 0;
      for (const int index : {0, 1, 2}) {
        const int value = std::clamp(clean[index].at(x, y), 0, 65535);
        change += kThirds[colour][index] * (value - planes_[index].at(x, y));
      }
      return samples_[colour].at(x, y) + divided(change, 3);
    });
  }

  Noise noise_for(std::size_t index, const Observed& observed, const Model& model) const {
    const double share = in_rgb() ? std::array{1 / 3.0, 1 / 2.0, 3 / 8.0}[index] : 1;
    const double deviation = settings_.noise_level * (format_.max_value() * code_);
    const double strength = settings_.strength * (index == 0 ? 1 : settings_.chroma_strength);
    return noise_of(observed, model,
                    deviation < 0 ? -1 : static_cast<float>(deviation * deviation * share),
                    static_cast<float>(strength * strength));
  }

  bool is_same_as(const std::vector<Plane>& planes) const {
    for (std::size_t index = 0; index < planes.size(); ++index) {
      if (planes[index].values() != planes_[index].values()) return false;
    }
    return true;
  }

  std::vector<Plane> cleaned(std::any& history) const {
    const Past* past = settings_.temporal ? std::any_cast<Past>(&history) : nullptr;
    if (past != nullptr && past->means.size() != planes_.size()) past = nullptr;
    const bool repeats = past != nullptr && is_same_as(past->planes);
    std::optional<Field> field;
    if (past != nullptr) field = motion_between(planes_[0], past->means[0].plane, quality_);
    const Plane quartered = halved(halved(planes_[0]));

    Past next{.planes = planes_};
    std::vector<Plane> clean;
    for (std::size_t index = 0; index < planes_.size(); ++index) {
      const Plane& plane = planes_[index];
      const Sampling sampling{format_.step_x(components_[index]),
                              format_.step_y(components_[index])};
      const Observed alone{plane, quartered, sampling, static_cast<float>(code_ * code_) / 16};
      if (repeats) {
        clean.push_back(shrunk(past->means[index], noise_for(index, alone, past->models[index]),
                               1 << quality_));
        continue;
      }
      Mean mean{plane, whole_shares(plane)};
      Observed observed = alone;
      if (past != nullptr) {
        mean = moved(past->means[index], *field, sampling, quality_ > 0);
        observed.past = &mean;
        observed.field = &*field;
        if (index == 0 && is_cut(observed)) past = nullptr;
      }
      const Model model =
          past != nullptr ? measured(observed, &past->models[index]) : measured(alone, nullptr);
      const Noise noise = noise_for(index, alone, model);
      next.models.push_back(model);
      next.means.push_back(past != nullptr ? merged(plane, mean, noise, quality_ == 2 ? 2 : 1)
                                           : Mean{plane, whole_shares(plane)});
      clean.push_back(shrunk(next.means.back(), noise, 1 << quality_));
    }
    if (!repeats) history = settings_.temporal ? std::any(std::move(next)) : std::any();
    return clean;
  }

  const DenoiseSettings& settings_;
  const VideoFormat& format_;
  int quality_;
  int code_;
  std::vector<Component> components_;
  std::vector<Plane> samples_;
  std::vector<Plane> planes_;
};

}  // namespace
}  // namespace denoise

template <>
Expectation define(const DenoiseSettings& settings, const Picture& picture, std::any& history) {
  Expectation expectation = unchanged(picture);
  if (settings.strength == 0 || settings.noise_level == 0) {
    history.reset();
  } else {
    denoise::Denoising(settings, picture).expect(expectation, history);
  }
  return expectation;
}

template <>
FilterCases cases_of<DenoiseSettings>() {
  using S = DenoiseSettings;
  using enum DenoiseQuality;
  return {.name = "denoise",
          .typical = {S{}, S{.noise_level = 0.2, .temporal = false, .quality = fast}},
          .limits = {S{.strength = 4, .chroma_strength = 4}, S{.strength = 1e-300},
                     S{.chroma_strength = 0}, S{.noise_level = 0.5}, S{.noise_level = 1e-300},
                     S{.temporal = false}, S{.quality = fast}, S{.quality = best}},
          .widest = S{.strength = 4, .chroma_strength = 4, .noise_level = 0.5, .quality = best},
          .neutral = {S{.strength = 0}, S{.noise_level = 0}},
          .borders = {Border::replicate},
          .random = [](Dice& dice) -> Settings {
            return S{.strength = dice.up_to(4),
                     .chroma_strength = dice.one_in(4) ? 0 : dice.up_to(4),
                     .noise_level = dice.one_in(4) ? dice.up_to(0.5) : -1,
                     .temporal = !dice.one_in(4),
                     .quality = dice.pick(std::array{fast, normal, best})};
          }};
}

}  // namespace cufilters::test
