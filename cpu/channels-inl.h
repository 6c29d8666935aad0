// SPDX-License-Identifier: LGPL-2.1-or-later
// Between interleaved pixels and a row for each channel.
#if defined(CUFILTERS_CPU_CHANNELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CUFILTERS_CPU_CHANNELS_INL_H
#undef CUFILTERS_CPU_CHANNELS_INL_H
#else
#define CUFILTERS_CPU_CHANNELS_INL_H
#endif

#include <array>
#include <cstdint>

#include "cpu/row_reader.h"
#include "cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

/// Gives each of 2 to 4 channels a row; these lie `pitch` apart.
template <typename T>
void split_channels(const T* pixels, int width, int channels, T* rows, int pitch) {
  const Full<T> d;
  for (int x = 0; x < width; x += kLanes<T>) {
    Vector<T> split[kMaxChannels];
    if (channels == 2) {
      hn::LoadInterleaved2(d, pixels + 2 * x, split[0], split[1]);
    } else if (channels == 3) {
      hn::LoadInterleaved3(d, pixels + 3 * x, split[0], split[1], split[2]);
      store(split[2], rows + 2 * pitch + x);
    } else {
      hn::LoadInterleaved4(d, pixels + 4 * x, split[0], split[1], split[2], split[3]);
      store(split[2], rows + 2 * pitch + x);
      store(split[3], rows + 3 * pitch + x);
    }
    store(split[0], rows + x);
    store(split[1], rows + pitch + x);
  }
}

/// The reverse of split_channels, from rows that lie anywhere.
template <typename T>
void join_channels(std::array<const T*, kMaxChannels> rows, int width, int channels, T* pixels) {
  const Full<T> d;
  for (int x = 0; x < width; x += kLanes<T>) {
    const auto first = load(rows[0] + x);
    const auto second = load(rows[1] + x);
    if (channels == 2) {
      hn::StoreInterleaved2(first, second, d, pixels + 2 * x);
    } else if (channels == 3) {
      hn::StoreInterleaved3(first, second, load(rows[2] + x), d, pixels + 3 * x);
    } else {
      hn::StoreInterleaved4(first, second, load(rows[2] + x), load(rows[3] + x), d, pixels + 4 * x);
    }
  }
}

/// Puts each value in all 2 to 4 channels of its pixel.
template <typename T>
void repeat_in_channels(const T* values, int width, int channels, T* pixels) {
  join_channels<T>({values, values, values, values}, width, channels, pixels);
}

/// A RowReader whose rows hold one channel after another.
template <typename Sample>
class PlanarReader {
 public:
  PlanarReader(const Tile& tile, SourcePlane source, int margin, int kept_rows)
      : channels_(tile.channels()),
        margin_(margin),
        width_(tile.width + 2 * margin),
        pitch_(round_up(width_, kBlock)),
        pixels_(tile, source, margin, channels_ == 1 ? kept_rows : 1),
        split_(tile.scratch, kept_rows, channels_ * pitch_, margin) {}

  const Sample* read(int y) {
    const Sample* pixels = pixels_.read(y);
    if (channels_ == 1) return pixels;
    Sample* row = split_.push();
    split_channels(pixels - margin_ * channels_, width_, channels_, row - margin_, pitch_);
    return row;
  }

  Rows<Sample> rows() const { return channels_ == 1 ? pixels_.rows() : split_.rows(); }

  /// Where a channel starts in each row.
  int start_of(int channel) const { return channel * pitch_; }

 private:
  int channels_;
  int margin_;
  int width_;
  int pitch_;
  RowReader<Sample> pixels_;
  RowRing<Sample> split_;
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
