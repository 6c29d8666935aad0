// SPDX-License-Identifier: LGPL-2.1-or-later
// TrackMotion, RefineMotion and ChooseMotion. They need basics-inl.h.
//
// Windows are 8x8. `Columns` (cpu/ops/motion/columns-inl.h, cuda/ops/motion/columns.cuh) is their
// eight columns: the lanes of a vector, or the registers of a few threads.

inline constexpr int kWindowSide = 8;
inline constexpr int kMotionBits = 5;
inline constexpr int kMotionUnit = 1 << kMotionBits;

/// Factors on a candidate's error. A vector must fit clearly better than a smoother one.
inline constexpr float kNeighbourBias = 1.05F;
inline constexpr float kWideMedianBias = 1.01F;
inline constexpr float kNearMedianBias = 1.02F;
inline constexpr float kOwnBias = 1.035F;
/// Of the squared error, added to the gradients' squares. It holds back steps that noise suggests.
inline constexpr float kDamping = 0.3F;

using Field = PlaneOf<const Motion>;
using WindowRows = std::array<Columns::Ints, kWindowSide>;

/// A window of the picture, and the past that it is compared with.
struct Comparison {
  WorkingPlane past;
  int left;
  int top;
  WindowRows own;

  CUFILTERS_PORTABLE Comparison(const WorkingPlane& picture, const WorkingPlane& earlier, int x,
                                int y)
      : past(earlier), left(x), top(y), own(Columns::read<kWindowSide>(picture, x, y)) {}

  /// Calls take(row, the past at that offset), which is interpolated linearly.
  template <typename Take>
  CUFILTERS_PORTABLE void for_each_moved_row(int x, int y, Take take) const {
    Columns::interpolate<kWindowSide, kMotionUnit>(
        past, left + (x >> kMotionBits), top + (y >> kMotionBits), x & (kMotionUnit - 1),
        y & (kMotionUnit - 1),
        [&](int row, Columns::Ints sum) { take(row, rounded_shift(sum, 2 * kMotionBits)); });
  }

  CUFILTERS_PORTABLE WindowRows residuals(int x, int y) const {
    WindowRows residuals;
    for_each_moved_row(x, y,
                       [&](int row, Columns::Ints moved) { residuals[row] = own[row] - moved; });
    return residuals;
  }

  CUFILTERS_PORTABLE int error(int x, int y) const {
    Columns::Ints sum{};
    for_each_moved_row(x, y, [&](int row, Columns::Ints moved) {
      sum = Columns::add_distance(sum, own[row], moved);
    });
    return Columns::total(sum);
  }
};

CUFILTERS_PORTABLE Motion motion_of(int x, int y) {
  return {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
}

/// The sums of products that a step of Lucas and Kanade's takes, for each column.
class Slopes {
 public:
  CUFILTERS_PORTABLE void add(const Comparison& window, int x, int y) {
    // Twice the gradients of the past, which has less noise than the picture.
    const int left = window.left + rounded_shift(x, kMotionBits);
    const int top = window.top + rounded_shift(y, kMotionBits);
    const WindowRows residuals = window.residuals(x, y);
    const auto add_row = [&](int row, Columns::Floats across, Columns::Floats down) {
      const Columns::Floats residual = to_float(residuals[row]);
      across_squared_ += across * across;
      down_squared_ += down * down;
      mixed_ += across * down;
      pull_across_ += across * residual;
      pull_down_ += down * residual;
      error_ += residual * residual;
    };
    Columns::differentiate<kWindowSide>(window.past, left, top, add_row);
  }

  /// Of at most a pixel, which is `pixel` units of motion.
  CUFILTERS_PORTABLE Motion step_from(Motion motion, float pixel) const {
    const float damping = Columns::total(error_) * kDamping + 1;
    const float xx = Columns::total(across_squared_) + damping;
    const float yy = Columns::total(down_squared_) + damping;
    const float xy = Columns::total(mixed_);
    const float pull_x = Columns::total(pull_across_);
    const float pull_y = Columns::total(pull_down_);
    const float scale = 2 / larger(xx * yy - xy * xy, 1.0F);
    const auto shift = [&](float numerator) {
      return nearest_int(within(numerator * scale, -1.0F, 1.0F) * pixel);
    };
    return motion_of(motion.x + shift(yy * pull_x - xy * pull_y),
                     motion.y + shift(xx * pull_y - xy * pull_x));
  }

 private:
  Columns::Floats across_squared_{};
  Columns::Floats down_squared_{};
  Columns::Floats mixed_{};
  Columns::Floats pull_across_{};
  Columns::Floats pull_down_{};
  Columns::Floats error_{};
};

struct MotionPlanes {
  WorkingPlane picture;
  WorkingPlane past;
  Field given;
  PlaneOf<Motion> found;

  explicit MotionPlanes(const Pass& pass)
      : picture(pass.inputs[0]), past(pass.inputs[1]), found(pass.outputs[0]) {
    if (pass.inputs.size() > 2) given = Field(pass.inputs[2]);
  }
};

/// Keeps the first of a cell's candidates with the least biased error.
class BestMotion {
 public:
  CUFILTERS_PORTABLE BestMotion(const MotionPlanes& planes, int column, int row)
      : window_(planes.picture, planes.past, start_of(column), start_of(row)) {}

  CUFILTERS_PORTABLE void consider(Motion candidate, float bias) {
    const float error = to_float(window_.error(candidate.x, candidate.y)) * bias;
    if (error >= error_) return;
    error_ = error;
    motion_ = candidate;
  }
  CUFILTERS_PORTABLE const Comparison& window() const { return window_; }
  CUFILTERS_PORTABLE Motion motion() const { return motion_; }

 private:
  static constexpr int start_of(int cell) {
    return cell * TrackMotion::kCellSide - TrackMotion::kCellSide / 2;
  }

  Comparison window_;
  Motion motion_{};
  float error_ = 1e30F;
};

/// The coarser field at a finer cell's middle, in the finer level's units.
CUFILTERS_PORTABLE Motion enlarged(const Field& coarser, int column, int row) {
  const int other_column = column / 2 + (column % 2 == 0 ? -1 : 1);
  const int other_row = row / 2 + (row % 2 == 0 ? -1 : 1);
  const Motion own = coarser.nearest(column / 2, row / 2);
  const Motion beside = coarser.nearest(other_column, row / 2);
  const Motion above = coarser.nearest(column / 2, other_row);
  const Motion far = coarser.nearest(other_column, other_row);
  return motion_of(rounded_shift(9 * own.x + 3 * (beside.x + above.x) + far.x, 3),
                   rounded_shift(9 * own.y + 3 * (beside.y + above.y) + far.y, 3));
}

CUFILTERS_PORTABLE Motion motion_at(const TrackMotion& op, const MotionPlanes& planes, int column,
                                    int row) {
  if (!op.compares) return enlarged(planes.given, column, row);
  BestMotion best(planes, column, row);
  if (planes.given.values != nullptr) {
    best.consider(enlarged(planes.given, column, row), 1);
    best.consider({}, 1);
    // At an object's edge, the right vector is that of a cell well to one side.
    CUFILTERS_UNROLLED
    for (int side = 0; side < 4; ++side) {
      const int away = side % 2 == 0 ? -2 : 2;
      const Motion coarse =
          planes.given.nearest(column / 2 + (side < 2 ? away : 0), row / 2 + (side < 2 ? 0 : away));
      best.consider(motion_of(2 * coarse.x, 2 * coarse.y), kNeighbourBias);
    }
  }
  Motion motion = best.motion();
  for (int step = 0; step < op.refinements; ++step) {
    Slopes slopes;
    slopes.add(best.window(), motion.x, motion.y);
    motion = slopes.step_from(motion, kMotionUnit);
  }
  return motion;
}

CUFILTERS_PORTABLE Motion motion_at(const RefineMotion& /*op*/, const MotionPlanes& planes,
                                    int column, int row) {
  const Motion motion = planes.given.at(column, row);
  // At full size, a cell's surroundings are four windows.
  Slopes slopes;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Comparison window(planes.picture, planes.past,
                            (column + quarter % 2) * kWindowSide - kWindowSide / 2,
                            (row + quarter / 2) * kWindowSide - kWindowSide / 2);
    slopes.add(window, 2 * motion.x, 2 * motion.y);
  }
  return slopes.step_from(motion, kMotionUnit / 2.0F);
}

CUFILTERS_PORTABLE int median_of(int first, int second, int third) {
  return larger(smaller(first, second), smaller(larger(first, second), third));
}

/// The median of the rows' medians, among 3x3 cells that lie `step` apart.
CUFILTERS_PORTABLE Motion median_around(const Field& field, int column, int row, int step) {
  const auto median = [](Motion a, Motion b, Motion c) {
    return motion_of(median_of(a.x, b.x, c.x), median_of(a.y, b.y, c.y));
  };
  const auto of_row = [&](int y) {
    return median(field.nearest(column - step, y), field.nearest(column, y),
                  field.nearest(column + step, y));
  };
  return median(of_row(row - step), of_row(row), of_row(row + step));
}

CUFILTERS_PORTABLE Motion motion_at(const ChooseMotion& /*op*/, const MotionPlanes& planes,
                                    int column, int row) {
  BestMotion best(planes, column, row);
  best.consider({}, 1);
  best.consider(median_around(planes.given, column, row, 3), kWideMedianBias);
  best.consider(median_around(planes.given, column, row, 1), kNearMedianBias);
  best.consider(planes.given.at(column, row), kOwnBias);
  return best.motion();
}
