// SPDX-License-Identifier: LGPL-2.1-or-later
// With c the centre, p the sum of a line's two ends and s that of all eight neighbours, the line
// answers 3p + 2c - s. The mean of the four answers as if p were 2c.
#include "core/ops/lines.h"
#include "cuda/tiles/luma.cuh"
#include "cuda/tiles/pairs.cuh"
#include "cuda/tiles/stencil.cuh"

namespace cufilters::cuda {
namespace {

template <typename Value>
struct LineEnds {
  Value horizontal;
  Value vertical;
  Value rising;
  Value falling;

  /// The rows start one sample left of the window.
  __device__ LineEnds(const Value* above, const Value* middle, const Value* below)
      : horizontal(middle[0] + middle[2]),
        vertical(above[1] + below[1]),
        rising(above[2] + below[0]),
        falling(above[0] + below[2]) {}

  __device__ Value sum() const { return horizontal + vertical + rising + falling; }
};

struct AnyLines {
  template <typename S>
  using Digest = std::array<float, S::kPixels + 2>;

  Lines op;

  template <typename S>
  __device__ Digest<S> digest(const S& strip) const {
    Digest<S> row;
#pragma unroll
    for (int x = -1; x <= S::kPixels; ++x) row[x + 1] = real_luma(strip, x, op.luma_weights);
    return row;
  }

  __device__ float strength(const LineEnds<float>& ends, float centre) const {
    float brightest = 2 * centre;
    if (op.direction == Direction::horizontal) brightest = ends.horizontal;
    if (op.direction == Direction::vertical) brightest = ends.vertical;
    if (op.direction == Direction::rising) brightest = ends.rising;
    if (op.direction == Direction::falling) brightest = ends.falling;
    float darkest = brightest;
    if (op.direction == Direction::all) {
      brightest = fmaxf(fmaxf(ends.horizontal, ends.vertical), fmaxf(ends.rising, ends.falling));
      darkest = fminf(fminf(ends.horizontal, ends.vertical), fminf(ends.rising, ends.falling));
    }
    const float rest = fmaf(2, centre, -ends.sum());
    return fmaxf(op.bright ? fmaf(3, brightest, rest) : 0, op.dark ? -fmaf(3, darkest, rest) : 0);
  }

  template <typename S>
  __device__ auto combine(const Digest<S>& a, const Digest<S>& b, const Digest<S>& c, int,
                          int) const {
    return gray_pixels<S>([&](int x) {
      return draw(op.drawing, strength({&a[x], &b[x], &c[x]}, b[x + 1]));
    });
  }
};

/// The default settings on 8-bit luma, with two pixels in a register.
struct PlainLines {
  using Sample = std::uint8_t;
  template <typename S>
  using Digest = Words<S::kPairs + 2>;

  static constexpr Word kBothLanes = 0x10001;
  static constexpr Word kZero = 2048 * kBothLanes;  // keeps the lanes from going negative
  static constexpr Word kSixth = 10923;             // of 2^16

  explicit PlainLines(const Drawing& drawing)
      : highest(kZero + 6 * drawing.range * kBothLanes),
        to_six_levels((6 * drawing.black + 3) * kBothLanes - kZero) {}

  Word highest;
  Word to_six_levels;

  template <typename S>
  __device__ Digest<S> digest(const S& strip) const {
    Digest<S> row;
#pragma unroll
    for (int i = -1; i <= S::kPairs; ++i) row[i + 1] = strip.pair(i) & 0xFF * kBothLanes;
    return row;
  }

  __device__ Word levels(const LineEnds<Word>& ends, Word centre) const {
    const auto [h, v, r, f] = ends;
    const Word rest = kZero + 2 * centre - ends.sum();
    const Word bright = 3 * greatest<Sample>(greatest<Sample>(h, v, r), f, f) + rest;
    const Word dark = 2 * kZero - (3 * least<Sample>(least<Sample>(h, v, r), f, f) + rest);
    const Word six_levels =
        least<Sample>(greatest<Sample>(bright, dark, dark), highest, highest) + to_six_levels;
    return __byte_perm((six_levels & 0xFFFF) * kSixth, (six_levels >> 16) * kSixth, 0x7632);
  }

  template <typename S>
  __device__ auto combine(const Digest<S>& a, const Digest<S>& b, const Digest<S>& c, int,
                          int) const {
    Words<S::kPairs> pairs;
#pragma unroll
    for (int i = 0; i < S::kPairs; ++i) pairs[i] = levels({&a[i], &b[i], &c[i]}, b[i + 1]);
    return S::pack_pairs(pairs);
  }
};

bool has_plain_settings(const Lines& op) {
  return op.direction == Direction::all && op.bright && op.dark && !op.drawing.binary &&
         op.drawing.scale == 1.0F / 6;
}

}  // namespace

template <>
void launch(const Lines& op, const Launch& with) {
  if (with.pass.format.pixel_bytes() == 1 && has_plain_settings(op)) {
    return launch_stencil<Layout<std::uint8_t, 1>>(PlainLines(op.drawing), with);
  }
  with_luma_layout(with.pass.format, [&]<typename L>(L) { launch_stencil<L>(AnyLines{op}, with); });
}

}  // namespace cufilters::cuda
