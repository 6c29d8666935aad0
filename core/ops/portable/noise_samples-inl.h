// SPDX-License-Identifier: LGPL-2.1-or-later
// SampleNoise. It needs basics-inl.h and transform-inl.h.

/// A tile that differs from the past by this many times its own variance is new.
inline constexpr float kNewTile = 1.5F;
/// A difference of more than this many times its own variance says less about the noise than that.
inline constexpr float kUsefulPast = 1.3F;
/// In 16ths of a pixel.
inline constexpr int kStillSpeed = 4;

struct SampledPlane {
  Brightness brightness;
  WorkingPlane picture;
  WorkingPlane past;
  PlaneOf<const float> shares;
  PlaneOf<const Motion> field;
  NoiseSamples* samples;

  SampledPlane() = default;
  SampledPlane(const Pass& pass, int index)
      : brightness(pass.inputs[0], pass.inputs[1 + index].format),
        picture(pass.inputs[1 + index]),
        samples(pass.outputs[0].values<NoiseSamples>(index)) {
    const int planes = pass.outputs[0].format.height;
    if (std::ssize(pass.inputs) == 1 + planes) return;
    past = WorkingPlane(pass.inputs[1 + planes + index]);
    shares = PlaneOf<const float>(pass.inputs[1 + 2 * planes + index]);
    field = PlaneOf<const Motion>(pass.inputs.back());
  }

  static constexpr int tiles_along(int size) {
    return std::max(1, std::min(size / kTileSide, int{SampleNoise::kMostAcross}));
  }
  constexpr int tiles() const { return tiles_along(picture.width) * tiles_along(picture.height); }
};

struct TileEnergy {
  std::array<float, kBands> bands;
  float level;
  float of_mean;
};

/// Of the picture, less the past if that is given.
CUFILTERS_PORTABLE TileEnergy energy_of(const WorkingPlane& picture, const WorkingPlane& past,
                                        int left, int top, float scale) {
  TileOf<int> tile;
  CUFILTERS_UNROLLED
  for (int x = 0; x < kTileSide; ++x) {
    const int from_x = picture.nearest_x(left + x);
    CUFILTERS_UNROLLED
    for (int y = 0; y < kTileSide; ++y) {
      const int from_y = picture.nearest_y(top + y);
      const int earlier = past.values != nullptr ? past.at(from_x, from_y) : 0;
      tile[y * kTileSide + x] = (picture.at(from_x, from_y) - earlier) * kButterflyScale;
    }
  }
  to_spectrum(tile);

  const auto at = [&](int index) {
    return to_float(tile[index]) * to_float(tile[index]) * (1 / basis_energy(index));
  };
  TileEnergy energy{{}, 0, at(0) * scale};
  CUFILTERS_UNROLLED
  for (int band = 0; band < kBands; ++band) {
    const int first = band / kBandsAcross * 2 * kTileSide + band % kBandsAcross * 2;
    const float others = at(first + 1) + at(first + kTileSide) + at(first + kTileSide + 1);
    energy.bands[band] = (band == 0 ? others * (1.0F / 3) : (others + at(first)) * 0.25F) * scale;
    energy.level += energy.bands[band];
  }
  energy.level *= 1.0F / kBands;
  return energy;
}

CUFILTERS_PORTABLE void record(const TileEnergy& energy, int tile, NoiseSamples::Energies& to) {
  CUFILTERS_UNROLLED
  for (int band = 0; band < kBands; ++band) to.bands[band][tile] = energy.bands[band];
  to.level[tile] = energy.level;
}

CUFILTERS_PORTABLE void sample_noise(const SampleNoise& op, const SampledPlane& plane, int tile) {
  const WorkingPlane& picture = plane.picture;
  const int across = SampledPlane::tiles_along(picture.width);
  const int down = SampledPlane::tiles_along(picture.height);
  // In the middle of equal parts, which mostly keeps them off a codec's grid.
  const int left = (2 * (tile % across) + 1) * larger(picture.width - kTileSide, 0) / (2 * across);
  const int top = (2 * (tile / across) + 1) * larger(picture.height - kTileSide, 0) / (2 * down);
  const int column = (left + kTileSide / 2) / kTileStep;
  const int row = (top + kTileSide / 2) / kTileStep;

  const TileEnergy alone = energy_of(picture, {}, left, top, 1);
  record(alone, tile, plane.samples->alone);
  NoiseSamples::Facts facts{};
  if (plane.past.values != nullptr) {
    // The past has some noise left too.
    const float scale = 1 / (1 + plane.shares.nearest(column, row));
    const TileEnergy change = energy_of(picture, plane.past, left, top, scale);
    if (change.level < alone.level * kUsefulPast) {
      record(change, tile, plane.samples->with_past);
    } else {
      record(alone, tile, plane.samples->with_past);
    }
    const Motion motion = plane.field.nearest((column << plane.brightness.shift_x) / 2,
                                              (row << plane.brightness.shift_y) / 2);
    facts.moves = motion.x * motion.x + motion.y * motion.y > kStillSpeed * kStillSpeed;
    facts.is_new =
        change.level + change.of_mean * (1.0F / kTileArea) > kNewTile * alone.level + op.flat;
  }

  // Bars and clipped areas have no noise, whatever the rest has.
  const int brightness = plane.brightness.at_tile(column, row) * kBrightnesses >> kWorkingDepth;
  const bool is_blank = alone.level <= op.flat && brightness % (kBrightnesses - 1) == 0;
  facts.brightness = static_cast<std::int16_t>(is_blank ? NoiseSamples::kUnused : brightness);
  plane.samples->facts[tile] = facts;
  if (tile == 0) plane.samples->tiles = across * down;
}
