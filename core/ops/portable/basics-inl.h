// SPDX-License-Identifier: LGPL-2.1-or-later

/// Halves go up.
template <typename Ints>
CUFILTERS_PORTABLE Ints rounded_shift(Ints values, int bits) {
  return (values + ((1 << bits) >> 1)) >> bits;
}

template <typename Values, typename Limit>
CUFILTERS_PORTABLE Values within(Values values, Limit low, Limit high) {
  return smaller(larger(values, low), high);
}

/// For sizes below 2^22. Halves go to the even number. A GPU adds faster than it converts.
template <typename Floats>
CUFILTERS_PORTABLE auto nearest_int(Floats values) {
  constexpr float kUnitsOnly = 0x1.8p23F;
  return bits_of(values + kUnitsOnly) - bits_of(kUnitsOnly);
}

/// From a working plane's value, which may have left its range, to a stored sample.
CUFILTERS_PORTABLE int narrowed(int value, int depth, int shift) {
  return within(rounded_shift(value, 16 - depth), 0, (1 << depth) - 1) << shift;
}
