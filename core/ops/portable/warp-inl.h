// SPDX-License-Identifier: LGPL-2.1-or-later
// Warp. It needs basics-inl.h. A block lies between the middles of four cells, and blends what
// their vectors predict. A halved plane takes every second cell.

/// A scene changes a little with each frame, and more where it moves. That adds to a mean's error
/// as if less of the noise had gone.
inline constexpr float kStillGrowth = 1.06F;
inline constexpr float kMovingGrowth = 0.2F;
inline constexpr int kFullSpeed = 12;  // in 16ths of a pixel

struct WarpedPlane {
  PlaneOf<const Motion> field;
  WorkingPlane past;
  PlaneOf<const float> shares;
  PlaneOf<std::uint16_t> moved;
  PlaneOf<float> moved_shares;
  int shift_x;
  int shift_y;

  WarpedPlane() = default;
  WarpedPlane(const Pass& pass, int index)
      : field(pass.inputs[0]),
        past(pass.inputs[1 + index]),
        shares(pass.inputs[1 + count(pass) + index]),
        moved(pass.outputs[index]),
        moved_shares(pass.outputs[count(pass) + index]),
        shift_x(pass.outputs[index].format.halved_x ? 1 : 0),
        shift_y(pass.outputs[index].format.halved_y ? 1 : 0) {}

  static int count(const Pass& pass) { return static_cast<int>(pass.outputs.size() / 2); }
  static constexpr int blocks_along(int size) {
    return ceil_div(size + Warp::kBlockSide / 2, Warp::kBlockSide);
  }

  /// In 16ths of this plane's pixels.
  constexpr Motion motion_at(int column, int row) const {
    const Motion motion = field.nearest(column * (1 + shift_x), row * (1 + shift_y));
    return {static_cast<std::int16_t>((motion.x + shift_x) >> shift_x),
            static_cast<std::int16_t>((motion.y + shift_y) >> shift_y)};
  }
};

using BlockRows = std::array<Columns::Ints, Warp::kBlockSide>;

CUFILTERS_PORTABLE BlockRows predicted(const Warp& op, const WorkingPlane& past, int left, int top,
                                       Motion motion) {
  constexpr int kRows = Warp::kBlockSide + Warp::kTaps - 1;
  constexpr int kBefore = Warp::kTaps / 2 - 1;
  const int from_x = left + (motion.x >> 4) - kBefore;
  const int from_y = top + (motion.y >> 4) - kBefore;
  const auto across = Columns::filtered<kRows>(past, from_x, from_y, op.taps[motion.x & 15]);
  const auto& taps = op.taps[motion.y & 15];
  BlockRows block;
  CUFILTERS_UNROLLED
  for (int row = 0; row < Warp::kBlockSide; ++row) {
    Columns::Ints sum{};
    CUFILTERS_UNROLLED
    for (int tap = 0; tap < Warp::kTaps; ++tap) sum += across[row + tap] * int{taps[tap]};
    block[row] = rounded_shift(sum, 2 * Warp::kTapBits);
  }
  return block;
}

using Corners = std::array<Motion, 4>;  // in reading order

CUFILTERS_PORTABLE BlockRows blended(const Warp& op, const WorkingPlane& past, int left, int top,
                                     const Corners& corners) {
  const Columns::Ints to_right = Columns::places() * 2 + 1;
  BlockRows sums{};
  BlockRows block{};
  CUFILTERS_UNROLLED
  for (int corner = 0; corner < 4; ++corner) {
    if (corner == 0 || corners[corner] != corners[corner - 1]) {
      block = predicted(op, past, left, top, corners[corner]);
    }
    const Columns::Ints across = corner % 2 == 0 ? 16 - to_right : to_right;
    CUFILTERS_UNROLLED
    for (int y = 0; y < Warp::kBlockSide; ++y) {
      sums[y] += block[y] * (across * (corner < 2 ? 15 - 2 * y : 2 * y + 1));
    }
  }
  for (Columns::Ints& sum : sums) sum = rounded_shift(sum, 8);
  return sums;
}

CUFILTERS_PORTABLE Motion mean_of(const Corners& corners) {
  const auto [a, b, c, d] = corners;
  return {static_cast<std::int16_t>(rounded_shift(a.x + b.x + c.x + d.x, 2)),
          static_cast<std::int16_t>(rounded_shift(a.y + b.y + c.y + d.y, 2))};
}

CUFILTERS_PORTABLE void warp_block(const Warp& op, const WarpedPlane& plane, int column, int row) {
  const int left = column * Warp::kBlockSide - Warp::kBlockSide / 2;
  const int top = row * Warp::kBlockSide - Warp::kBlockSide / 2;
  const Corners corners{plane.motion_at(column - 1, row - 1), plane.motion_at(column, row - 1),
                        plane.motion_at(column - 1, row), plane.motion_at(column, row)};
  BlockRows block = op.overlaps ? blended(op, plane.past, left, top, corners)
                                : predicted(op, plane.past, left, top, mean_of(corners));
  for (Columns::Ints& values : block) values = within(values, 0, 0xFFFF);
  Columns::write(block, plane.moved, left, top);

  // The cell's four tiles take the share of the nearest tile in the past.
  const Motion motion = corners.back();
  const int speed = smaller(larger(std::abs(motion.x), std::abs(motion.y)), kFullSpeed);
  const float growth =
      kStillGrowth + to_float(speed * speed) * (kMovingGrowth / (kFullSpeed * kFullSpeed));
  for (int tile = Columns::rank(); tile < 4; tile += Columns::kThreads) {
    const int x = 2 * column + tile % 2;
    const int y = 2 * row + tile / 2;
    if (x >= plane.shares.width || y >= plane.shares.height) continue;
    const float share = plane.shares.nearest(x + rounded_shift(int{motion.x}, 6),
                                             y + rounded_shift(int{motion.y}, 6));
    plane.moved_shares.at(x, y) = smaller(share * growth, 1.0F);
  }
}
