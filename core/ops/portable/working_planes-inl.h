// SPDX-License-Identifier: LGPL-2.1-or-later

using Colour = std::array<int, 3>;

CUFILTERS_PORTABLE int widened(int stored, int depth, int shift) {
  return ((stored >> shift) << (kWorkingDepth - depth)) & 0xFFFF;
}

CUFILTERS_PORTABLE Colour to_opponent(Colour rgb) {
  const auto [red, green, blue] = rgb;
  return {(red + green + blue) / 3, (red - blue + 0x10000) >> 1,
          (red - 2 * green + blue + 0x20000) >> 2};
}

/// `rgb`, changed by as much as `opponent` differs from it.
CUFILTERS_PORTABLE Colour from_opponent(Colour rgb, Colour opponent) {
  const Colour before = to_opponent(rgb);
  const int light = opponent[0] - before[0];
  const int reddish = opponent[1] - before[1];
  const int purplish = opponent[2] - before[2];
  // Where a sum is negative, it does not matter which way its division rounds.
  return {(3 * (rgb[0] + light + reddish) + 2 * purplish + 1) / 3,
          (3 * (rgb[1] + light) - 4 * purplish + 1) / 3,
          (3 * (rgb[2] + light - reddish) + 2 * purplish + 1) / 3};
}

CUFILTERS_PORTABLE int halving_sum(int first, int second, int third, int fourth) {
  return first + fourth + 3 * (second + third);
}

inline constexpr int kHalvingBits = 6;  // of both directions' sums
