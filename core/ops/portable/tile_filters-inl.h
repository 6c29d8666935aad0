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

constexpr int window_at(int place) {
  return 5 + 2 * std::min(place, kTileSide - 1 - place);
}

/// A float's bits are nearly its logarithm. This is exact for a power of two, and else at most an
/// eighth too large.
template <typename Floats>
CUFILTERS_PORTABLE Floats rough_quotient(Floats dividend, Floats divisor) {
  return float_of(bits_of(dividend) + bits_of(1.0F) - bits_of(divisor));
}

// A rule weighs one tile's spectrum. A back end first gives it the total of the energies: the sum
// of each column from the top, and then of those from the left. In reading order, weigh() then
// replaces each coefficient by the part to take off. `nearby` is the sum of the 3x3 energies around
// it, in the same order as the total, with the spectrum's edges repeated.

/// A Kalman filter for each frequency. The doubt in the past is the noise that is left in it, and
/// any excess of the difference over what noise explains, nearby and in the whole tile. Where the
/// motion is wrong the doubt is large, and the new frame stays as it is.
template <typename Floats>
class Merging {
 public:
  static constexpr bool kLeavesMean = false;

  CUFILTERS_PORTABLE Merging(const float* whitening, Floats variance, Floats share)
      : whitening_(whitening), variance_(variance), share_(share) {}

  CUFILTERS_PORTABLE Floats energy(int index, Floats coefficient) const {
    return coefficient * coefficient * whitening_[index];
  }
  CUFILTERS_PORTABLE void take_total(Floats total) {
    most_kept_ = 1 / (1 + share_);
    const Floats unit = most_kept_ / variance_;  // of what noise explains, in the difference
    least_ = 1 + larger(total * unit - kTileExplained, 0.0F) * kTileDoubt;
    slope_ = unit * kNearbyDoubt;
    start_ = least_ - kNearbyExplained * kNearbyDoubt;
  }
  CUFILTERS_PORTABLE void weigh(Floats& coefficient, Floats /*energy*/, Floats nearby) {
    const Floats kept = rough_quotient(most_kept_, larger(nearby * slope_ + start_, least_));
    coefficient *= kept;
    kept_sum_ += kept;
  }
  CUFILTERS_PORTABLE Floats share_left() const { return 1 - kept_sum_ * (1.0F / kTileArea); }

 private:
  static constexpr float kNearbyExplained = 23.0F;
  static constexpr float kNearbyDoubt = 0.075F;
  static constexpr float kTileExplained = 84.0F;
  static constexpr float kTileDoubt = 0.018F;

  const float* whitening_;
  Floats variance_;
  Floats share_;
  Floats most_kept_{};
  Floats least_{};
  Floats slope_{};
  Floats start_{};
  Floats kept_sum_{};
};

/// A coefficient is kept as far as it, its neighbours and the whole tile stand out from the noise.
template <typename Floats>
class Shrinking {
 public:
  /// The first coefficient counts as zero.
  static constexpr bool kLeavesMean = true;

  CUFILTERS_PORTABLE Shrinking(const float* whitening, Floats variance, Floats share)
      : whitening_(whitening),
        share_(share),
        left_(variance * (share + kLastingShare)),
        most_(left_ * kMostEnergy) {}

  CUFILTERS_PORTABLE Floats energy(int index, Floats coefficient) const {
    return smaller(coefficient * coefficient * whitening_[index], most_);
  }
  CUFILTERS_PORTABLE void take_total(Floats total) {
    const Floats unit = 1 / left_;
    threshold_ = kThreshold - total * (unit * kTileWeight);
    slope_ = unit * kNearbyWeight;
  }
  CUFILTERS_PORTABLE void weigh(Floats& coefficient, Floats energy, Floats nearby) const {
    coefficient *= saturated(threshold_ - (energy * kOwnWeight + nearby) * slope_);
  }
  CUFILTERS_PORTABLE Floats share_left() const { return share_; }

 private:
  static constexpr float kMostEnergy = 30.0F;
  static constexpr float kOwnWeight = 4.0F;  // on top of its part in the nearby sum
  static constexpr float kNearbyWeight = 0.0128F;
  static constexpr float kTileWeight = 0.0006F;
  static constexpr float kThreshold = 1.22F;
  /// Added to the share, for noise that a codec has carried from frame to frame.
  static constexpr float kLastingShare = 0.05F;

  const float* whitening_;
  Floats share_;
  Floats left_;  // of the noise's variance
  Floats most_;
  Floats threshold_{};
  Floats slope_{};
};

/// From a coefficient to the weight of its basis picture, with kWeightBits of fraction.
constexpr float weight_factor(int index) {
  return (1 << kWeightBits) / basis_energy(index);
}

/// What the backward butterflies take.
template <typename Floats>
CUFILTERS_PORTABLE auto weight_of(Floats coefficient, float factor) {
  return nearest_int(coefficient * factor) * kButterflyScale;
}

/// From what they give to a pixel's correction. `window` is the product of both axes'.
template <typename Ints>
CUFILTERS_PORTABLE Ints windowed(Ints value, int window) {
  return (value >> (kWeightBits - 1)) * window;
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
