// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/rows/row_reader.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/frame/border.h"
#include "cpu/rows/prefetch.h"
#include "cpu/rows/samples.h"

namespace cufilters::cpu {
namespace {

template <int Channels, typename Sample>
void copy_pixels_of(const void* first, std::ptrdiff_t step, int count, Sample* to) {
  std::array<Sample, Channels> pixel;
  const auto* from = static_cast<const std::uint8_t*>(first);
  if (step == 0) {
    std::memcpy(&pixel, from, sizeof(pixel));
    for (int x = 0; x < count; ++x) std::copy_n(pixel.begin(), Channels, to + x * Channels);
    return;
  }
  const std::ptrdiff_t stride = step * std::ptrdiff_t{sizeof(pixel)};
  for (int x = 0; x < count; ++x) std::memcpy(to + x * Channels, from + x * stride, sizeof(pixel));
}

/// Copies `count` pixels that lie `step` pixels apart, at any alignment.
template <typename Sample>
void copy_pixels(const void* first, int step, int count, int channels, Sample* to) {
  if (channels == 1) return copy_pixels_of<1>(first, step, count, to);
  if (channels == 2) return copy_pixels_of<2>(first, step, count, to);
  if (channels == 3) return copy_pixels_of<3>(first, step, count, to);
  copy_pixels_of<4>(first, step, count, to);
}

}  // namespace

template <typename Sample>
RowReader<Sample>::RowReader(const Tile& tile, SourcePlane source, int margin, int kept_rows)
    : tile_(tile),
      source_(source),
      margin_(margin),
      inside_begin_(-std::min(margin, tile.left)),
      inside_end_(std::min(tile.width + margin, tile.pass.format.width - tile.left)),
      in_place_begin_(round_up(margin + inside_begin_, kBlock)),
      in_place_end_(holds_plain_values<Sample>(source, tile.pass.format)
                        ? (tile.pass.format.width - tile.left - margin) / kBlock * kBlock
                        : 0),
      border_runs_(tile.scratch.take_stale<BorderRun>(2 * margin)),
      ring_(tile.scratch, kept_rows, (tile.width + kBlock) * tile.channels(),
            margin * tile.channels()) {
  for (int channel = 0; channel < kMaxChannels; ++channel) {
    outside_[channel] = tile.pass.outside[channel];
    stored_outside_[channel] = outside_[channel] << tile.pass.format.shift;
  }
  add_border_runs(-margin, inside_begin_);
  add_border_runs(inside_end_, tile.width + margin);
}

template <typename Sample>
void RowReader<Sample>::add_border_runs(int begin, int end) {
  const auto column_at = [this](int x) {
    return source_index(tile_.left + x, tile_.pass.format.width, tile_.pass.border);
  };
  for (int x = begin; x < end;) {
    BorderRun run{x, 0, column_at(x), column_at(x + 1) - column_at(x)};
    for (; x < end && column_at(x) == run.column + run.length * run.step; ++x) ++run.length;
    border_runs_[border_run_count_++] = run;
  }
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

  prefetch_after(source_y, source_, tile_, inside_begin_, inside_end_);
  const std::uint8_t* source = source_.row(source_y);
  if (in_place_begin_ == 0 && tile_.width + kBlock <= in_place_end_) {
    const Sample* row = reinterpret_cast<const Sample*>(source) + tile_.left * tile_.channels();
    ring_.push_borrowed(row);
    return row;
  }
  Sample* row = ring_.push();
  copy_inside(source, inside_begin_, inside_end_, row);
  copy_border(source, row);
  if constexpr (sizeof(Sample) == 2) {
    const int channels = tile_.channels();
    to_values(row - margin_ * channels, (tile_.width + 2 * margin_) * channels, pass.format);
  }
  return row;
}

template <typename Sample>
std::array<RowPart<Sample>, 3> RowReader<Sample>::read_in_parts(int y) {
  const int source_y = source_index(y, tile_.pass.format.height, tile_.pass.border);
  const int begin = in_place_begin_;
  const int end = std::min(in_place_end_, tile_.width);
  if (source_y == kNoSample || begin >= end) return {{{read(y), 0, tile_.samples()}}};

  const std::uint8_t* source = source_.row(source_y);
  Sample* edges = ring_.push();
  if (begin > 0) copy_inside(source, inside_begin_, begin + margin_, edges);
  if (end < tile_.width) copy_inside(source, end - margin_, inside_end_, edges);
  copy_border(source, edges);
  const int channels = tile_.channels();
  const Sample* in_place = reinterpret_cast<const Sample*>(source) + tile_.left * channels;
  // The copies come last, since loads that straddle recent stores are slow.
  return {{{in_place, begin * channels, end * channels},
           {edges, 0, begin * channels},
           {edges, end * channels, tile_.samples()}}};
}

template <typename Sample>
void RowReader<Sample>::fill_row(Sample* row) const {
  const int channels = tile_.channels();
  copy_pixels(outside_.data(), 0, tile_.width + 2 * margin_, channels, row - margin_ * channels);
}

template <typename Sample>
void RowReader<Sample>::copy_inside(const std::uint8_t* source, int begin, int end,
                                    Sample* row) const {
  const int pixel_bytes = tile_.pass.format.pixel_bytes();
  std::memcpy(row + begin * tile_.channels(), source + (tile_.left + begin) * pixel_bytes,
              (end - begin) * pixel_bytes);
}

template <typename Sample>
void RowReader<Sample>::copy_border(const std::uint8_t* source, Sample* row) const {
  const int channels = tile_.channels();
  const int pixel_bytes = tile_.pass.format.pixel_bytes();
  for (const BorderRun& run : std::span(border_runs_, border_run_count_)) {
    Sample* to = row + run.x * channels;
    if (run.column == kNoSample) {
      copy_pixels(stored_outside_.data(), 0, run.length, channels, to);
    } else {
      copy_pixels(source + run.column * pixel_bytes, run.step, run.length, channels, to);
    }
  }
}

template class RowReader<std::uint8_t>;
template class RowReader<std::uint16_t>;

}  // namespace cufilters::cpu
