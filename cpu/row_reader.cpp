// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/row_reader.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "core/border.h"
#include "cpu/prefetch.h"
#include "cpu/samples.h"

namespace cufilters::cpu {

template <typename Sample>
RowReader<Sample>::RowReader(const Tile& tile, SourcePlane source, int margin, int kept_rows)
    : tile_(tile),
      source_(source),
      margin_(margin),
      inside_begin_(-std::min(margin, tile.left)),
      inside_end_(std::min(tile.width + margin, tile.pass.format.width - tile.left)),
      in_place_(holds_plain_values<Sample>(source, tile.pass.format) && tile.left >= margin &&
                tile.left + tile.width + margin + kBlock <= tile.pass.format.width),
      border_columns_(tile.scratch.take<int>(2 * margin)),
      ring_(tile.scratch, kept_rows, (tile.width + kBlock) * tile.channels(),
            margin * tile.channels()) {
  int* column = border_columns_;
  for_each_border_pixel([&](int x) {
    *column++ = source_index(tile.left + x, tile.pass.format.width, tile.pass.border);
  });
}

template <typename Sample>
const Sample* RowReader<Sample>::read(int y) {
  const Pass& pass = tile_.pass;
  const int source_y = source_index(y, pass.format.height, pass.border);
  if (source_y == kNoSample) {
    Sample* row = ring_.push();
    fill_row(row);
    return row;
  }

  prefetch_after(source_y, source_, tile_);
  const std::uint8_t* source = source_.row(source_y);
  if (in_place_) {
    const Sample* row = reinterpret_cast<const Sample*>(source) + tile_.left * tile_.channels();
    ring_.push_borrowed(row);
    return row;
  }
  Sample* row = ring_.push();
  copy_row(source, row);
  return row;
}

template <typename Sample>
template <typename Visit>
void RowReader<Sample>::for_each_border_pixel(Visit visit) const {
  for (int x = -margin_; x < inside_begin_; ++x) visit(x);
  for (int x = inside_end_; x < tile_.width + margin_; ++x) visit(x);
}

template <typename Sample>
void RowReader<Sample>::fill_row(Sample* row) const {
  const int channels = tile_.channels();
  for (int x = -margin_; x < tile_.width + margin_; ++x) {
    std::copy_n(tile_.pass.outside.begin(), channels, row + x * channels);
  }
}

template <typename Sample>
void RowReader<Sample>::copy_row(const std::uint8_t* source, Sample* row) const {
  const Pass& pass = tile_.pass;
  const int channels = tile_.channels();
  const int pixel_bytes = pass.format.pixel_bytes();
  std::memcpy(row + inside_begin_ * channels, source + (tile_.left + inside_begin_) * pixel_bytes,
              (inside_end_ - inside_begin_) * pixel_bytes);

  const int* next_column = border_columns_;
  for_each_border_pixel([&](int x) {
    const int column = *next_column++;
    for (int channel = 0; channel < channels; ++channel) {
      Sample stored = pass.outside[channel] << pass.format.shift;
      if (column != kNoSample) {
        std::memcpy(&stored, source + (column * channels + channel) * sizeof(Sample),
                    sizeof(Sample));
      }
      row[x * channels + channel] = stored;
    }
  });

  if constexpr (sizeof(Sample) == 2) {
    to_values(row - margin_ * channels, (tile_.width + 2 * margin_) * channels, pass.format);
  }
}

template class RowReader<std::uint8_t>;
template class RowReader<std::uint16_t>;

}  // namespace cufilters::cpu
