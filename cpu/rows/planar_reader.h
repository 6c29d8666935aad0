// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include "cpu/rows/row_reader.h"
#include "cpu/rows/samples.h"

namespace cufilters::cpu {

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

}  // namespace cufilters::cpu
