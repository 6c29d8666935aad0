// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/rows/row_writer.h"

#include <cstdint>
#include <cstring>
#include <limits>

#include "cpu/rows/prefetch.h"
#include "cpu/rows/samples.h"

namespace cufilters::cpu {

template <typename Sample>
RowWriter<Sample>::RowWriter(const Tile& tile, Prefetching prefetching)
    : tile_(tile),
      prefetching_(prefetching),
      copies_channels_(tile.pass.channels != tile.pass.format.all_channels()),
      in_place_(holds_plain_values<Sample>(tile.pass.target, tile.pass.format) &&
                !copies_channels_ && tile.width % kBlock == 0),
      results_(tile.scratch.take<Sample>(tile.padded_samples())),
      copied_bits_(tile.scratch.take<Sample>(tile.samples())) {
  for (int channel = 0; channel < tile.channels(); ++channel) {
    if (has_channel(tile.pass.channels, channel)) continue;
    for (int i = channel; i < tile.samples(); i += tile.channels()) {
      copied_bits_[i] = std::numeric_limits<Sample>::max();
    }
  }
}

template <typename Sample>
Sample* RowWriter<Sample>::open(int y) const {
  // One tile of a large window can take seconds.
  tile_.cancellation.throw_if_requested();
  if (prefetching_ == Prefetching::by_rows)
    prefetch_after(y, tile_.pass.target, tile_, 0, tile_.width);
  if (!in_place_) return results_;
  return reinterpret_cast<Sample*>(tile_.pass.target.row(y)) + tile_.left * tile_.channels();
}

template <typename Sample>
void RowWriter<Sample>::store(int y) const {
  const Pass& pass = tile_.pass;
  const int offset = tile_.left * pass.format.pixel_bytes();
  const int bytes = tile_.width * pass.format.pixel_bytes();
  if constexpr (sizeof(Sample) == 2) to_stored(results_, tile_.samples(), pass.format);
  std::uint8_t* target = pass.target.row(y) + offset;
  if (copies_channels_) {
    merge_bits(results_, pass.source.row(y) + offset, copied_bits_, bytes, target);
  } else {
    std::memcpy(target, results_, bytes);
  }
}

template class RowWriter<std::uint8_t>;
template class RowWriter<std::uint16_t>;

}  // namespace cufilters::cpu
