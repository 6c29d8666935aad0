// SPDX-License-Identifier: LGPL-2.1-or-later
// MergeTiles and ShrinkTiles. They need basics-inl.h and transform-inl.h.
//
// An energy is a coefficient's whitened square, so that noise alone gives its variance on average.
// The constants count in such variances, and were tuned for PSNR on white, camera and encoded
// noise.

/// How far the tiles of each lattice lie to the left of the first one's, and above them.
CUFILTERS_PORTABLE int lattice_x(int lattice) {
  return (lattice % 2 * 2 + lattice / 2) % kTileStep;
}
CUFILTERS_PORTABLE int lattice_y(int lattice) {
  return (lattice % 2 * 2 + lattice / 2 * 3) % kTileStep;
}

/// The fraction of a coefficient's weight.
inline constexpr int kWeightBits = 10;
/// Along each axis, the window's values for a pixel add up to 16.
inline constexpr int kWindowBits = 8;

CUFILTERS_PORTABLE int window_at(int place) {
  return 5 + 2 * smaller(place, kTileSide - 1 - place);
}

/// Calls visit(index, the sum of the energies of the 3x3 frequencies around it).
template <typename Floats, typename Visit>
CUFILTERS_PORTABLE void for_each_frequency(const TileOf<Floats>& energies, Visit visit) {
  const auto at = [](int place) { return within(place, 0, kTileSide - 1); };
  CUFILTERS_UNROLLED
  for (int y = 0; y < kTileSide; ++y) {
    std::array<Floats, kTileSide> columns;
    CUFILTERS_UNROLLED
    for (int x = 0; x < kTileSide; ++x) {
      columns[x] = energies[at(y - 1) * kTileSide + x] + energies[y * kTileSide + x] +
                   energies[at(y + 1) * kTileSide + x];
    }
    CUFILTERS_UNROLLED
    for (int x = 0; x < kTileSide; ++x) {
      visit(y * kTileSide + x, columns[at(x - 1)] + columns[x] + columns[at(x + 1)]);
    }
  }
}

/// The sum of each column, and then of those.
template <typename Floats>
CUFILTERS_PORTABLE Floats total_of(const TileOf<Floats>& values) {
  Floats total{};
  CUFILTERS_UNROLLED
  for (int x = 0; x < kTileSide; ++x) {
    Floats column = values[x];
    CUFILTERS_UNROLLED
    for (int y = 1; y < kTileSide; ++y) column += values[y * kTileSide + x];
    total += column;
  }
  return total;
}

/// A float's bits are nearly its logarithm. This is exact for a power of two, and else at most an
/// eighth too large.
template <typename Floats>
CUFILTERS_PORTABLE Floats rough_quotient(Floats dividend, Floats divisor) {
  return float_of(bits_of(dividend) + bits_of(1.0F) - bits_of(divisor));
}

/// A Kalman filter for each frequency. The doubt in the past is the noise that is left in it, and
/// any excess of the difference over what noise explains, nearby and in the whole tile. Where the
/// motion is wrong the doubt is large, and the new frame stays as it is.
struct Merging {
  static constexpr float kNearbyExplained = 23.0F;
  static constexpr float kNearbyDoubt = 0.075F;
  static constexpr float kTileExplained = 84.0F;
  static constexpr float kTileDoubt = 0.018F;

  /// Replaces each coefficient by the part to take off, and returns the share that is left then.
  template <typename Floats>
  static CUFILTERS_PORTABLE Floats weigh(TileOf<Floats>& spectrum, const float* whitening,
                                         Floats variance, Floats share) {
    TileOf<Floats> energies;
    CUFILTERS_UNROLLED
    for (int i = 0; i < kTileArea; ++i) energies[i] = spectrum[i] * spectrum[i] * whitening[i];
    const Floats most_kept = 1 / (1 + share);
    const Floats unit = most_kept / variance;  // of what noise explains, in the difference
    const Floats least = 1 + larger(total_of(energies) * unit - kTileExplained, 0.0F) * kTileDoubt;
    const Floats slope = unit * kNearbyDoubt;
    const Floats start = least - kNearbyExplained * kNearbyDoubt;
    Floats kept_sum{};
    for_each_frequency(energies, [&](int i, Floats nearby) {
      const Floats kept = rough_quotient(most_kept, larger(nearby * slope + start, least));
      spectrum[i] *= kept;
      kept_sum += kept;
    });
    return 1 - kept_sum * (1.0F / kTileArea);
  }
};

/// A coefficient is kept as far as it, its neighbours and the whole tile stand out from the noise.
struct Shrinking {
  static constexpr float kMostEnergy = 30.0F;
  static constexpr float kOwnWeight = 4.0F;  // on top of its part in the nearby sum
  static constexpr float kNearbyWeight = 0.0128F;
  static constexpr float kTileWeight = 0.0006F;
  static constexpr float kThreshold = 1.22F;
  /// Added to the share, for noise that a codec has carried from frame to frame.
  static constexpr float kLastingShare = 0.05F;

  template <typename Floats>
  static CUFILTERS_PORTABLE Floats weigh(TileOf<Floats>& spectrum, const float* whitening,
                                         Floats variance, Floats share) {
    const Floats left = variance * (share + kLastingShare);
    const Floats most = left * kMostEnergy;
    TileOf<Floats> energies;
    energies[0] = spectrum[0] = Floats{};  // the tile's mean stays
    CUFILTERS_UNROLLED
    for (int i = 1; i < kTileArea; ++i) {
      energies[i] = smaller(spectrum[i] * spectrum[i] * whitening[i], most);
    }
    const Floats unit = 1 / left;
    const Floats threshold = kThreshold - total_of(energies) * (unit * kTileWeight);
    const Floats slope = unit * kNearbyWeight;
    for_each_frequency(energies, [&](int i, Floats nearby) {
      spectrum[i] *= saturated(threshold - (energies[i] * kOwnWeight + nearby) * slope);
    });
    return share;
  }
};

/// Turns a tile's values, times kButterflyScale, into its windowed correction.
template <typename Rule, typename Ints, typename Floats>
CUFILTERS_PORTABLE Floats filter_tile(TileOf<Ints>& tile, const float* whitening, Floats variance,
                                      Floats share) {
  to_spectrum(tile);
  TileOf<Floats> spectrum;
  CUFILTERS_UNROLLED
  for (int i = 0; i < kTileArea; ++i) spectrum[i] = to_float(tile[i]);
  const Floats share_left = Rule::weigh(spectrum, whitening, variance, share);
  CUFILTERS_UNROLLED
  for (int i = 0; i < kTileArea; ++i) {
    tile[i] = nearest_int(spectrum[i] * ((1 << kWeightBits) / basis_energy(i))) * kButterflyScale;
  }
  from_spectrum(tile);
  CUFILTERS_UNROLLED
  for (int i = 0; i < kTileArea; ++i) {
    tile[i] =
        (tile[i] >> (kWeightBits - 1)) * (window_at(i / kTileSide) * window_at(i % kTileSide));
  }
  return share_left;
}

/// A plane on its way through either op.
struct TiledPlane {
  Brightness brightness;
  const NoiseModel* model;
  WorkingPlane picture;
  WorkingPlane past;  // that tiles are the difference from, if any
  PlaneOf<const float> shares;
  PlaneOf<float> next_shares;
  TargetPlane target;
  PlaneFormat target_format;

  TiledPlane() = default;
  TiledPlane(const Pass& pass, int index)
      : brightness(pass.inputs[0], pass.inputs[2 + index].format),
        model(pass.inputs[1].values<NoiseModel>(index)),
        picture(pass.inputs[2 + index]),
        target(pass.outputs[index].plane),
        target_format(pass.outputs[index].format) {
    const int planes = count(pass);
    const int groups = static_cast<int>(pass.inputs.size() - 2) / planes;
    if (groups > 1) shares = PlaneOf<const float>(pass.inputs.last(planes)[index]);
    if (groups < 3) return;
    past = WorkingPlane(pass.inputs[2 + planes + index]);
    next_shares = PlaneOf<float>(pass.outputs[planes + index]);
  }

  static int count(const Pass& pass) { return pass.inputs[1].format.height; }

  /// At the start and after a cut, the mean becomes the frame.
  constexpr bool restarts() const { return past.values != nullptr && model->measured.age == 0; }
  constexpr float share_at(int column, int row) const {
    return shares.values != nullptr ? shares.nearest(column, row) : 1;
  }
  constexpr float variance_at(int column, int row) const {
    return model->variance_at(brightness.at_tile(column, row));
  }
};

/// The sum of a pixel's corrections starts at this,
CUFILTERS_PORTABLE int sum_before(int value, int lattices) {
  return -value * (lattices << (kWindowBits + 1));
}

/// and in the end gives the corrected value.
CUFILTERS_PORTABLE int value_after(int sum, int lattices) {
  return -rounded_shift(sum, kWindowBits + 1 + lattices / 2);
}
