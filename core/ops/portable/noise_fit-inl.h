// SPDX-License-Identifier: LGPL-2.1-or-later
// FitNoise. It needs basics-inl.h and transform-inl.h.
//
// A crew of threads works on one plane. Each has a rank below the crew's size, adds to the tallies
// with add(), and waits for the others with meet(). The tallies are integers, so the order is free.

/// A frame with this share of new tiles follows a cut.
inline constexpr float kCutShare = 0.4F;

/// How the noise is told from the picture: by the difference from the past, or in a frame alone.
struct Judgement {
  float quiet_share;  // of the tiles of one brightness, that are taken to hold nothing but noise
  float most_over_usual;  // for one brightness; more is taken for texture or motion
};
CUFILTERS_PORTABLE Judgement judgement(bool alone) {
  return alone ? Judgement{0.06F, 2} : Judgement{0.25F, 3};
}

/// Up to this many times the quiet level, a tile counts too.
inline constexpr float kQuietReach = 1.7F;
/// A brightness with this many quiet tiles is half way from the usual level to its own.
inline constexpr float kHalfTrusted = 4.0F;
/// The least weights of a new frame's measurement.
inline constexpr float kCurveRate = 0.4F;
inline constexpr float kSpectrumRate = 0.2F;
inline constexpr int kOldest = 100;  // any greater age would change nothing
/// These keep the inverses finite.
inline constexpr float kLeastVariance = 0.01F;
inline constexpr float kLeastInSpectrum = 0.01F;

/// A codec copies some blocks with their noise, which then hides from the difference. The sign of
/// that is more tiles far below the quiet level than chance gives.
inline constexpr float kVeryQuiet = 0.62F;
inline constexpr float kVeryQuietByChance = 0.02F;
inline constexpr float kHiddenPerVeryQuiet = 8.0F;
inline constexpr float kMostWithHidden = 1.6F;
/// Moving texture is never predicted exactly, and this share of it shows in the difference.
inline constexpr float kTextureLeak = 0.11F;
inline constexpr float kLeastAfterLeak = 0.25F;

/// Levels are counted by the upper bits of their floats, in eighths of an octave from 2^-2.
inline constexpr int kLevelSteps = 256;
inline constexpr int kLevelStepShift = 20;
inline constexpr int kFirstLevelStep = 125 * 8;
inline constexpr int kTallyUnit = 1024;

using LevelCounts = std::array<int, kLevelSteps>;

struct NoiseTallies {
  /// After the brightnesses comes a row for all tiles, each taken alone.
  static constexpr int kTexture = kBrightnesses;

  int used_luma_tiles;
  int new_luma_tiles;
  int moving_tiles;
  int very_quiet_tiles;
  std::array<LevelCounts, kBrightnesses + 1> levels;
  std::array<int, kBrightnesses + 1> tiles;
  std::array<float, kBrightnesses + 1> quiet_level;
  // Of the quiet tiles, over the quiet level of their brightness.
  std::array<int, kBrightnesses> quiet_tiles;
  std::array<int, kBrightnesses> quiet_sums;
  std::array<int, kBands> band_sums;
};

struct FittedPlane {
  const NoiseSamples* luma_samples;
  const NoiseSamples* samples;
  const NoiseModel* previous;
  const int* changed;
  NoiseModel* model;
  float* reading;
  FitNoise::Use use;

  FittedPlane() = default;
  FittedPlane(const FitNoise& op, const Pass& pass, int index)
      : luma_samples(pass.inputs[0].values<NoiseSamples>()),
        samples(pass.inputs[0].values<NoiseSamples>(index)),
        previous(pass.has_history ? pass.inputs[1].values<NoiseModel>(index) : nullptr),
        changed(pass.has_history ? pass.inputs[2].values<int>() : nullptr),
        model(pass.outputs[0].values<NoiseModel>(index)),
        reading(index == 0 ? pass.outputs[1].values<float>() : nullptr),
        use(op.uses.at(index)) {}
};

CUFILTERS_PORTABLE int level_step(float level) {
  return within((bits_of(level) >> kLevelStepShift) - kFirstLevelStep, 0, kLevelSteps - 1);
}

/// The top of the step in which that share of the tiles is passed, or 0 without tiles.
CUFILTERS_PORTABLE float level_at(float share, const LevelCounts& counts, int tiles) {
  const int wanted = static_cast<int>(to_float(tiles) * share);
  int steps = 1;
  int below = 0;
  CUFILTERS_UNROLLED
  for (const int count : counts) {
    below += count;
    steps += below <= wanted ? 1 : 0;
  }
  return tiles > 0 ? float_of((steps + kFirstLevelStep) << kLevelStepShift) : 0;
}

/// The median over the tiles of their brightness's quiet level.
CUFILTERS_PORTABLE float usual_level(const NoiseTallies& tallies) {
  float usual = 0;
  CUFILTERS_UNROLLED
  for (int candidate = 0; candidate < kBrightnesses; ++candidate) {
    const float level = tallies.quiet_level[candidate];
    int below = 0;
    CUFILTERS_UNROLLED
    for (int other = 0; other < kBrightnesses; ++other) {
      below += tallies.quiet_level[other] < level ? tallies.tiles[other] : 0;
    }
    if (2 * below < tallies.tiles[NoiseTallies::kTexture]) usual = larger(usual, level);
  }
  return usual;
}

/// In one picture, texture and noise differ only in their spectra: towards low frequencies the
/// texture's rises ever faster, and the noise's levels off.
CUFILTERS_PORTABLE void level_off(std::array<float, kBands>& spectrum) {
  constexpr int kRings = 2 * kBandsAcross - 1;
  constexpr std::array kSteepest{1.3F, 1.6F, 2.0F};  // from a ring of bands to the next lower one
  constexpr float kMostSteepening = 1.3F;
  std::array<float, kRings> rings{};
  CUFILTERS_UNROLLED
  for (int band = 0; band < kBands; ++band) {
    const int ring = band / kBandsAcross + band % kBandsAcross;
    rings[ring] += spectrum[band] / to_float(smaller(ring, kRings - 1 - ring) + 1);
  }
  std::array<float, kRings> allowed = rings;
  CUFILTERS_UNROLLED
  for (int ring = 2; ring >= 0; --ring) {
    const float rise = allowed[ring + 1] / allowed[ring + 2] * kMostSteepening;
    allowed[ring] = smaller(rings[ring], allowed[ring + 1] * within(rise, 1.0F, kSteepest[ring]));
  }
  CUFILTERS_UNROLLED
  for (int band = 0; band < kBands; ++band) {
    const int ring = band / kBandsAcross + band % kBandsAcross;
    spectrum[band] *= allowed[ring] / rings[ring];
  }
}

/// The noise's variance, over what the difference from the past shows.
CUFILTERS_PORTABLE float unseen_factor(const NoiseTallies& tallies, float usual) {
  const int tiles = tallies.tiles[NoiseTallies::kTexture];
  if (tiles == 0) return 1;
  const float very_quiet = to_float(tallies.very_quiet_tiles) / to_float(tiles);
  const float moving = to_float(tallies.moving_tiles) / to_float(tiles);
  const float texture = tallies.quiet_level[NoiseTallies::kTexture] / usual - 1;
  return within(1 + (very_quiet - kVeryQuietByChance) * kHiddenPerVeryQuiet, 1.0F,
                kMostWithHidden) *
         within(1 - moving * texture * kTextureLeak, kLeastAfterLeak, 1.0F);
}

/// Fills in the model's measured part.
CUFILTERS_PORTABLE void update_model(const NoiseTallies& tallies, const NoiseModel* previous,
                                     NoiseModel& model) {
  const bool alone = previous == nullptr;
  std::array<float, kBands> spectrum;
  int all_sums = 1;
  for (const int sum : tallies.quiet_sums) all_sums += sum;
  CUFILTERS_UNROLLED
  for (int band = 0; band < kBands; ++band) {
    spectrum[band] = to_float(tallies.band_sums[band] + 1) * (1 / to_float(all_sums));
  }
  if (alone) level_off(spectrum);
  float mean = 0;
  for (const float band : spectrum) mean += band * (1.0F / kBands);

  // What one picture showed is replaced as soon as there are two.
  const NoiseModel::Measured last = alone ? NoiseModel::Measured{} : previous->measured;
  NoiseModel::Measured next{};
  next.age = alone ? 0 : smaller(last.age + 1, kOldest);
  const auto followed = [&](float earlier, float measured, float rate) {
    return next.age <= 1 ? measured
                         : earlier + (measured - earlier) * larger(1 / to_float(next.age), rate);
  };
  CUFILTERS_UNROLLED
  for (int band = 0; band < kBands; ++band) {
    next.spectrum[band] = followed(last.spectrum[band], spectrum[band] * (1 / mean), kSpectrumRate);
  }

  const float usual = usual_level(tallies);
  const float most = usual * judgement(alone).most_over_usual;
  const float factor = alone ? mean : mean * unseen_factor(tallies, usual);
  float sum = 0;
  CUFILTERS_UNROLLED
  for (int index = 0; index < kBrightnesses; ++index) {
    const float count = to_float(tallies.quiet_tiles[index]);
    const float own = tallies.quiet_level[index] * to_float(tallies.quiet_sums[index]) / kTallyUnit;
    const float level =
        (smaller(own, most * count) + usual * kHalfTrusted) / (count + kHalfTrusted);
    next.curve[index] = followed(last.curve[index], level * factor, kCurveRate);
    sum += next.curve[index] * to_float(tallies.tiles[index]);
  }
  next.level = sum / to_float(larger(tallies.tiles[NoiseTallies::kTexture], 1));
  model.measured = next;
}

/// The motion fits some of the noise, and moving the past smooths it, so the difference shows only
/// part of the variance. The filters' constants allow for that, and a reading must too.
CUFILTERS_PORTABLE float true_variance(const NoiseModel::Measured& model) {
  constexpr float kShownByDifference = 0.83F;
  return model.age > 0 ? model.level / kShownByDifference : model.level;
}

/// Between the bands' middles, it is linear.
CUFILTERS_PORTABLE float spectrum_at(const NoiseModel::Measured& model, int index) {
  const auto neighbour = [](int frequency) {
    return within(frequency / 2 + (frequency % 2 == 0 ? -1 : 1), 0, kBandsAcross - 1);
  };
  const int x = index % kTileSide;
  const int y = index / kTileSide;
  const auto along_row = [&](int row) {
    return 3 * model.spectrum[row * kBandsAcross + x / 2] +
           model.spectrum[row * kBandsAcross + neighbour(x)];
  };
  return (3 * along_row(y / 2) + along_row(neighbour(y))) * (1.0F / 16);
}

template <typename Crew>
CUFILTERS_PORTABLE bool follows_cut(const Crew& crew, const NoiseSamples& luma,
                                    NoiseTallies& tallies) {
  int used = 0;
  int new_tiles = 0;
  for (int tile = crew.rank; tile < luma.tiles; tile += crew.size) {
    if (luma.facts[tile].brightness == NoiseSamples::kUnused) continue;
    ++used;
    new_tiles += luma.facts[tile].is_new ? 1 : 0;
  }
  crew.add(tallies.used_luma_tiles, used);
  crew.add(tallies.new_luma_tiles, new_tiles);
  crew.meet();
  return to_float(tallies.new_luma_tiles) > kCutShare * to_float(tallies.used_luma_tiles);
}

template <typename Crew>
CUFILTERS_PORTABLE void tally_quiet_tiles(const Crew& crew, const NoiseSamples& samples, bool alone,
                                          NoiseTallies& tallies) {
  const NoiseSamples::Energies& energies = alone ? samples.alone : samples.with_past;
  const int tiles = samples.tiles;
  for (int tile = crew.rank; tile < tiles; tile += crew.size) {
    const int brightness = samples.facts[tile].brightness;
    if (brightness == NoiseSamples::kUnused) continue;
    crew.add(tallies.levels[brightness][level_step(energies.level[tile])], 1);
    crew.add(tallies.tiles[brightness], 1);
    crew.add(tallies.tiles[NoiseTallies::kTexture], 1);
    crew.add(tallies.levels[NoiseTallies::kTexture][level_step(samples.alone.level[tile])], 1);
    if (samples.facts[tile].moves) crew.add(tallies.moving_tiles, 1);
  }
  crew.meet();
  for (int row = crew.rank; row <= kBrightnesses; row += crew.size) {
    tallies.quiet_level[row] =
        level_at(judgement(alone).quiet_share, tallies.levels[row], tallies.tiles[row]);
  }
  crew.meet();

  std::array<int, kBands> band_sums{};
  for (int tile = crew.rank; tile < tiles; tile += crew.size) {
    const int brightness = samples.facts[tile].brightness;
    if (brightness == NoiseSamples::kUnused) continue;
    const float quiet = tallies.quiet_level[brightness];
    if (energies.level[tile] > quiet * kQuietReach) continue;
    if (energies.level[tile] < quiet * kVeryQuiet) crew.add(tallies.very_quiet_tiles, 1);
    const float unit = kTallyUnit / quiet;
    crew.add(tallies.quiet_tiles[brightness], 1);
    crew.add(tallies.quiet_sums[brightness], nearest_int(energies.level[tile] * unit));
    CUFILTERS_UNROLLED
    for (int band = 0; band < kBands; ++band) {
      band_sums[band] += nearest_int(energies.bands[band][tile] * unit);
    }
  }
  CUFILTERS_UNROLLED
  for (int band = 0; band < kBands; ++band) crew.add(tallies.band_sums[band], band_sums[band]);
  crew.meet();
}

/// The tallies start as zeros.
template <typename Crew>
CUFILTERS_PORTABLE void fit_noise(const Crew& crew, const FittedPlane& plane,
                                  NoiseTallies& tallies) {
  NoiseModel& model = *plane.model;
  if (plane.previous != nullptr && *plane.changed == 0) {
    if (crew.rank == 0) model.measured = plane.previous->measured;
  } else {
    const bool alone = plane.previous == nullptr || follows_cut(crew, *plane.luma_samples, tallies);
    tally_quiet_tiles(crew, *plane.samples, alone, tallies);
    if (crew.rank == 0) update_model(tallies, alone ? nullptr : plane.previous, model);
  }
  crew.meet();

  const bool is_given = plane.use.given >= 0;
  for (int index = crew.rank; index < kBrightnesses; index += crew.size) {
    const float variance = is_given ? plane.use.given : model.measured.curve[index];
    model.variances[index] = larger(variance * plane.use.factor, kLeastVariance);
  }
  for (int index = crew.rank; index < kTileArea; index += crew.size) {
    const float share = is_given ? 1 : larger(spectrum_at(model.measured, index), kLeastInSpectrum);
    model.whitening[index] = 1 / (share * basis_energy(index));
  }
}
