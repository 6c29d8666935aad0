// SPDX-License-Identifier: LGPL-2.1-or-later
// H.264's 8x8 transform, which is close to the DCT and exact in integers. Its basis is
//
//    8   8   8   8 |  the right halves mirror these, and the odd rows' change sign
//   12  10   6   3 |
//    8   4  -4  -8 |
//   10  -3 -12  -6 |
//    8  -8  -8   8 |
//    6 -12   3  10 |
//    4  -8   8  -4 |
//    3  -6  10 -12 |
//
// The butterflies compute an eighth of it with shifts, which lose nothing on multiples of 8.

inline constexpr int kTileArea = kTileSide * kTileSide;
/// Makes the values multiples of 8 for both directions.
inline constexpr int kButterflyScale = 64;

template <typename Value>
using TileOf = std::array<Value, kTileArea>;

/// The squared length of the basis picture at an index of the spectrum.
constexpr float basis_energy(int index) {
  const auto of_row = [](int row) { return row % 2 == 1 ? 578 : (row % 4 == 0 ? 512 : 320); };
  return static_cast<float>(of_row(index / kTileSide) * of_row(index % kTileSide));
}

/// The odd rows' left halves are a symmetric matrix, so this serves both ways.
template <typename Ints>
CUFILTERS_PORTABLE std::array<Ints, 4> odd_butterflies(Ints a, Ints b, Ints c, Ints d) {
  const Ints first = b + c + a + (a >> 1);
  const Ints second = a - d - c - (c >> 1);
  const Ints third = a + d - b - (b >> 1);
  const Ints fourth = b - c + d + (d >> 1);
  return {first + (fourth >> 2), second + (third >> 2), third - (second >> 2),
          (first >> 2) - fourth};
}

template <int Step, typename Ints>
CUFILTERS_PORTABLE void forward_butterflies(Ints* v) {
  const auto sum = [&](int index) { return v[index * Step] + v[(7 - index) * Step]; };
  const auto gap = [&](int index) { return v[index * Step] - v[(7 - index) * Step]; };
  const Ints outer = sum(0) + sum(3);
  const Ints inner = sum(1) + sum(2);
  const Ints outer_gap = sum(0) - sum(3);
  const Ints inner_gap = sum(1) - sum(2);
  std::array even{outer + inner, outer_gap + (inner_gap >> 1), outer - inner,
                  (outer_gap >> 1) - inner_gap};
  std::array odd = odd_butterflies(gap(0), gap(1), gap(2), gap(3));
  CUFILTERS_UNROLLED
  for (int index = 0; index < 4; ++index) {
    v[2 * index * Step] = even[index];
    v[(2 * index + 1) * Step] = odd[index];
  }
}

template <int Step, typename Ints>
CUFILTERS_PORTABLE void backward_butterflies(Ints* v) {
  const Ints outer = v[0] + v[4 * Step];
  const Ints inner = v[0] - v[4 * Step];
  const Ints outer_gap = v[2 * Step] + (v[6 * Step] >> 1);
  const Ints inner_gap = (v[2 * Step] >> 1) - v[6 * Step];
  std::array sums{outer + outer_gap, inner + inner_gap, inner - inner_gap, outer - outer_gap};
  std::array gaps = odd_butterflies(v[Step], v[3 * Step], v[5 * Step], v[7 * Step]);
  CUFILTERS_UNROLLED
  for (int index = 0; index < 4; ++index) {
    v[index * Step] = sums[index] + gaps[index];
    v[(7 - index) * Step] = sums[index] - gaps[index];
  }
}

/// Takes values times kButterflyScale, and leaves their products with the basis.
template <typename Ints>
CUFILTERS_PORTABLE void to_spectrum(TileOf<Ints>& tile) {
  CUFILTERS_UNROLLED
  for (int y = 0; y < kTileSide; ++y) forward_butterflies<1>(&tile[y * kTileSide]);
  CUFILTERS_UNROLLED
  for (int x = 0; x < kTileSide; ++x) forward_butterflies<kTileSide>(&tile[x]);
}

/// Takes weights times kButterflyScale, and leaves the sum of the basis pictures.
template <typename Ints>
CUFILTERS_PORTABLE void from_spectrum(TileOf<Ints>& tile) {
  CUFILTERS_UNROLLED
  for (int x = 0; x < kTileSide; ++x) backward_butterflies<kTileSide>(&tile[x]);
  CUFILTERS_UNROLLED
  for (int y = 0; y < kTileSide; ++y) backward_butterflies<1>(&tile[y * kTileSide]);
}
