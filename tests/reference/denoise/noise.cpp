// SPDX-License-Identifier: LGPL-2.1-or-later
#include <numeric>
#include <vector>

#include "tests/reference/denoise/denoise.h"

namespace cufilters::test::denoise {
namespace {

using Bands = std::array<float, 16>;

struct Energy {
  Bands bands{};
  float level = 0;
  float of_mean = 0;
};

struct Probe {
  int brightness;  // 0 to 7
  Energy alone;
  Energy best;  // alone, or what the past leaves
  bool is_new = false;
  bool moves = false;
};

Energy energy_at(const Plane& picture, const Plane* past, int left, int top, float scale) {
  Spectrum tile{};
  for (int i = 0; i < 64; ++i) {
    tile[i / 8][i % 8] = nearest(picture, left + i % 8, top + i / 8) -
                         (past != nullptr ? nearest(*past, left + i % 8, top + i / 8) : 0);
  }
  tile = spectrum_of(tile);
  const auto at = [&](int u, int v) {
    const auto coefficient = static_cast<float>(tile[v][u]);
    return coefficient * coefficient * (1 / basis_length_squared(u, v));
  };
  Energy energy{.of_mean = at(0, 0) * scale};
  for (int band = 0; band < 16; ++band) {
    const int u = band % 4 * 2;
    const int v = band / 4 * 2;
    const float three = at(u + 1, v) + at(u, v + 1) + at(u + 1, v + 1);
    energy.bands[band] = (band == 0 ? three * (1.0F / 3) : (three + at(u, v)) / 4) * scale;
  }
  energy.level = std::accumulate(energy.bands.begin(), energy.bands.end(), 0.0F) / 16;
  return energy;
}

int brightness_of(const Observed& observed, int column, int row) {
  return nearest(observed.quartered_luma, column * observed.sampling.x, row * observed.sampling.y);
}

Probe probe_at(const Observed& observed, int left, int top) {
  const int column = left / 4 + 1;
  const int row = top / 4 + 1;
  const Energy alone = energy_at(observed.picture, nullptr, left, top, 1);
  Probe probe{brightness_of(observed, column, row) / 8192, alone, alone};
  if (observed.past == nullptr) return probe;

  const Energy change = energy_at(observed.picture, &observed.past->plane, left, top,
                                  1 / (1 + nearest(observed.past->shares, column, row)));
  const Vector vector =
      nearest(*observed.field, column * observed.sampling.x / 2, row * observed.sampling.y / 2);
  if (change.level < alone.level * 1.3F) probe.best = change;
  probe.is_new = change.level + change.of_mean / 64 > 1.5F * alone.level + observed.flat;
  probe.moves = std::hypot(vector.x, vector.y) > 4;
  return probe;
}

std::vector<Probe> probes_of(const Observed& observed) {
  const auto places = [](int size) {
    std::vector<int> starts(std::clamp(size / 8, 1, 32));
    const auto count = static_cast<int>(starts.size());
    for (int i = 0; i < count; ++i) starts[i] = (2 * i + 1) * std::max(size - 8, 0) / (2 * count);
    return starts;
  };
  std::vector<Probe> probes;
  for (const int top : places(observed.picture.height())) {
    for (const int left : places(observed.picture.width())) {
      const Probe probe = probe_at(observed, left, top);
      const bool is_extreme = probe.brightness == 0 || probe.brightness == 7;
      if (!is_extreme || probe.alone.level > observed.flat) probes.push_back(probe);
    }
  }
  return probes;
}

/// Rounded up to an eighth of its power of two, within 2^-2 and 2^30.
float quantile(std::vector<float> levels, float share) {
  if (levels.empty()) return 0;
  std::sort(levels.begin(), levels.end());
  const float level = levels[static_cast<int>(static_cast<float>(levels.size()) * share)];
  int exponent = 0;
  const float fraction = std::frexp(std::max(level, 0.25F), &exponent);
  return std::min(std::ldexp(std::floor(fraction * 16) + 1, exponent - 4), 0x1p30F);
}

/// The quiet tiles of one brightness, in 1024ths of its quiet level.
struct Quiet {
  float level = 0;
  int count = 0;
  int sum = 0;
};

struct Survey {
  std::array<Quiet, 8> quiet{};
  std::array<int, 16> band_sums{};
  float usual = 0;
  float unseen = 1;
};

Survey survey_of(const std::vector<Probe>& probes, float share) {
  Survey survey;
  if (probes.empty()) return survey;
  std::array<std::vector<float>, 8> levels;
  for (const Probe& probe : probes) levels[probe.brightness].push_back(probe.best.level);
  for (int index = 0; index < 8; ++index)
    survey.quiet[index].level = quantile(levels[index], share);

  std::vector<float> quiet_levels;
  std::vector<float> textures;
  float very_quiet = 0;
  float moving = 0;
  for (const Probe& probe : probes) {
    Quiet& quiet = survey.quiet[probe.brightness];
    quiet_levels.push_back(quiet.level);
    textures.push_back(probe.alone.level);
    moving += probe.moves ? 1 : 0;
    very_quiet += probe.best.level < quiet.level * 0.62F ? 1 : 0;
    if (probe.best.level > quiet.level * 1.7F) continue;
    ++quiet.count;
    quiet.sum += std::lrint(probe.best.level * (1024 / quiet.level));
    for (int band = 0; band < 16; ++band) {
      survey.band_sums[band] += std::lrint(probe.best.bands[band] * (1024 / quiet.level));
    }
  }
  std::sort(quiet_levels.begin(), quiet_levels.end());
  survey.usual = quiet_levels[(probes.size() - 1) / 2];
  const auto all = static_cast<float>(probes.size());
  const float texture = quantile(textures, share) / survey.usual - 1;
  survey.unseen = std::clamp(1 + (very_quiet / all - 0.02F) * 8, 1.0F, 1.6F) *
                  std::clamp(1 - moving / all * texture * 0.11F, 0.25F, 1.0F);
  return survey;
}

Bands levelled_off(Bands bands) {
  constexpr std::array<float, 7> kSizes{1, 2, 3, 4, 3, 2, 1};
  constexpr std::array kSteepest{1.3F, 1.6F, 2.0F};
  std::array<float, 7> rings{};
  const auto ring_of = [](int band) { return band / 4 + band % 4; };
  for (int band = 0; band < 16; ++band) rings[ring_of(band)] += bands[band] / kSizes[ring_of(band)];
  std::array<float, 7> allowed = rings;
  for (const int ring : {2, 1, 0}) {
    const float rise =
        std::clamp(allowed[ring + 1] / allowed[ring + 2] * 1.3F, 1.0F, kSteepest[ring]);
    allowed[ring] = std::min(rings[ring], allowed[ring + 1] * rise);
  }
  for (int band = 0; band < 16; ++band)
    bands[band] *= allowed[ring_of(band)] / rings[ring_of(band)];
  return bands;
}

template <typename Values>
void follow(Values& values, const Values& last, int age, float rate) {
  const float weight = std::max(1 / static_cast<float>(age), rate);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = last[i] + (values[i] - last[i]) * weight;
  }
}

}  // namespace

bool is_cut(const Observed& luma) {
  const std::vector<Probe> probes = probes_of(luma);
  const auto new_ones =
      std::count_if(probes.begin(), probes.end(), [](const Probe& probe) { return probe.is_new; });
  return static_cast<float>(new_ones) > 0.4F * static_cast<float>(probes.size());
}

Model measured(const Observed& observed, const Model* last) {
  const bool alone = last == nullptr;
  const Survey survey = survey_of(probes_of(observed), alone ? 0.06F : 0.25F);
  Model model{.age = alone ? 0 : last->age + 1};
  int all = 1;
  for (const Quiet& quiet : survey.quiet) all += quiet.sum;
  for (int band = 0; band < 16; ++band) {
    model.bands[band] =
        static_cast<float>(survey.band_sums[band] + 1) * (1 / static_cast<float>(all));
  }
  if (alone) model.bands = levelled_off(model.bands);
  const float mean = std::accumulate(model.bands.begin(), model.bands.end(), 0.0F) / 16;
  for (float& band : model.bands) band *= 1 / mean;

  for (int index = 0; index < 8; ++index) {
    const Quiet& quiet = survey.quiet[index];
    const auto count = static_cast<float>(quiet.count);
    const float own = std::min(quiet.level * static_cast<float>(quiet.sum) / 1024,
                               survey.usual * (alone ? 2.0F : 3.0F) * count);
    model.curve[index] =
        (own + 4 * survey.usual) / (count + 4) * (mean * (alone ? 1 : survey.unseen));
  }
  if (!alone && model.age > 1) {
    follow(model.bands, last->bands, model.age, 0.2F);
    follow(model.curve, last->curve, model.age, 0.4F);
  }
  return model;
}

Noise noise_of(const Observed& observed, const Model& model, float given, float factor) {
  const auto variance = [&](int column, int row) {
    const auto point = [&](int index) {
      return std::max((given >= 0 ? given : model.curve[index]) * factor, 0.01F);
    };
    const int place = std::clamp(brightness_of(observed, column, row), 4096, 61439) - 4096;
    const int index = place / 8192;
    return point(index) + (point(index + 1) - point(index)) * (place % 8192 / 8192.0F);
  };
  const auto share = [&](int u, int v) {
    const auto other = [](int frequency) {
      return std::clamp(frequency + (frequency % 2 == 0 ? -1 : 1), 0, 7) / 2;
    };
    const auto of_row = [&](int row) {
      return 3 * model.bands[4 * row + u / 2] + model.bands[4 * row + other(u)];
    };
    return given >= 0 ? 1 : std::max((3 * of_row(v / 2) + of_row(other(v))) / 16, 0.01F);
  };
  return {make_grid(observed.picture.width() / 4 + 3, observed.picture.height() / 4 + 3, variance),
          make_grid(8, 8, share)};
}

}  // namespace cufilters::test::denoise
