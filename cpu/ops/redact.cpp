// SPDX-License-Identifier: LGPL-2.1-or-later
// It works on a plane's rows as they are stored, so that components which share a plane share the
// work.
#include "core/ops/redact.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "cpu/ops/redact/plane_of_box.h"
#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/redact.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

/// It holds kCellParts times a sample.
template <typename Sample>
using Wide = hwy::MakeWide<Sample>;

/// Calls work(tag, first) until the lanes have covered `count`. The last vector overlaps the one
/// before, and a row shorter than one goes lane by lane.
template <typename Lane, typename Work>
HWY_INLINE void for_each_vector(int count, const Work& work) {
  constexpr int kStep = kLanes<Lane>;
  if (count < kStep) {
    for (int first = 0; first < count; ++first) work(hn::CappedTag<Lane, 1>(), first);
    return;
  }
  for (int first = 0; first < count; first += kStep)
    work(Full<Lane>(), std::min(first, count - kStep));
}

template <typename Sample, typename D>
HWY_INLINE auto load_stored(D d, const std::uint8_t* from) {
  return hn::PromoteTo(d,
                       hn::LoadU(hn::Rebind<Sample, D>(), reinterpret_cast<const Sample*>(from)));
}

template <typename D>
HWY_INLINE auto in_byte_order(D d, hn::Vec<D> bits, const PlaneFormat& format) {
  if (!format.big_endian) return bits;
  return hn::And(hn::Or(hn::ShiftRight<8>(bits), hn::ShiftLeft<8>(bits)), hn::Set(d, 0xFFFF));
}

/// As between_cells(). The difference may wrap around, but the whole sum does not.
template <typename V>
HWY_INLINE V between(V first, V second, V parts) {
  const V start =
      hn::Add(hn::ShiftLeft<kCellBits>(first), hn::Set(hn::DFromV<V>(), kCellParts / 2));
  return hn::ShiftRight<kCellBits>(hn::Add(start, hn::Mul(hn::Sub(second, first), parts)));
}

template <typename Sample>
void sum_columns(const Input& plane, int left, int count, int top, int bottom, Wide<Sample>* sums) {
  const PlaneFormat format = plane.format;
  const SourcePlane source = plane.plane;
  for_each_vector<Wide<Sample>>(count, [&](auto d, int first) HWY_ATTR {
    auto sum = hn::Zero(d);
    for (int y = top; y < bottom; ++y) {
      auto values = load_stored<Sample>(d, source.row(y) + (left + first) * sizeof(Sample));
      if constexpr (sizeof(Sample) > 1) {
        values = hn::And(hn::ShiftRightSame(in_byte_order(d, values, format), format.shift),
                         hn::Set(d, format.max_value()));
      }
      sum = hn::Add(sum, values);
    }
    hn::StoreU(sum, d, sums + first);
  });
}

/// Of the rows of cells, it takes every `step`th from `first` on.
template <typename Sample>
void measure(const Redact& op, const PlaneOfBox& box, const Input& plane, int first, int step,
             Wide<Sample>* columns, Sample* means) {
  using OfCells =
      std::array<std::array<std::int64_t, Redact::kMostCells + 1>, Redact::kMostComponents>;
  OfCells edges;
  OfCells sums;
  for (const auto& [component, samples, grid] : box.parts()) {
    for (int cell = grid.x.first_cell; cell <= grid.x.last_cell + 1; ++cell)
      edges[component][cell] = grid.x.first_sample_of(cell);
  }
  const auto [left, right] = box.stored(&CellAxis::begin, &CellAxis::end);
  const CellAxis& rows = box.rows();
  for (int cell_y = rows.first_cell + first; cell_y <= rows.last_cell; cell_y += step) {
    const int top = rows.first_sample_of(cell_y);
    const int bottom = rows.first_sample_of(cell_y + 1);
    for (int y = top; y < bottom; y += kCellParts) {
      sum_columns<Sample>(plane, left, right - left, y, std::min(y + kCellParts, bottom), columns);
      for (const auto& [component, samples, grid] : box.parts()) {
        for (int cell = grid.x.first_cell; cell <= grid.x.last_cell; ++cell) {
          const std::int64_t width = edges[component][cell + 1] - edges[component][cell];
          const std::int64_t count = width * (bottom - top);
          const Wide<Sample>* column =
              columns + (samples->first + edges[component][cell] * samples->step - left);
          std::int64_t sum = y == top ? count / 2 : sums[component][cell];
          for (std::int64_t x = 0; x < width; ++x) sum += column[x * samples->step];
          sums[component][cell] = sum;
          means[op.means_of(0, component) + cell_y * op.means_in_row() + cell] =
              static_cast<double>(sum) / count;
        }
      }
    }
  }
}

/// Draws boxes into one tile.
template <typename Sample>
class Painter {
  using Lane = Wide<Sample>;

 public:
  Painter(const Redact& op, const Tile& tile)
      : op_(op),
        tile_(tile),
        places_(tile.scratch.take_stale<std::int32_t>(
            std::max(tile.samples(), tile.bottom - tile.top))),
        cells_(take_row()),
        parts_(take_row()),
        is_drawn_(take_row()),
        upper_(take_row()),
        lower_(take_row()) {}

  void draw(const PlaneOfBox& box, const Sample* means) {
    const auto [left, right] = box.stored(&CellAxis::drawn_begin, &CellAxis::drawn_end);
    left_ = std::max(left, tile_.left * tile_.channels());
    count_ = std::min(right, tile_.left * tile_.channels() + tile_.samples()) - left_;
    if (count_ <= 0) return;
    place_columns(box);
    means += op_.means_of(0, box.parts().front().component);

    const CellAxis& rows = box.rows();
    const int top = std::max(rows.drawn_begin, tile_.top);
    const int height = std::min(rows.drawn_end, tile_.bottom) - top;
    find_places(rows, top, height);
    int spread_cell = -2;
    for (int begin = 0, end = 0; begin < height; begin = end) {
      const int cell = places_[begin] >> kCellBits;
      while (end < std::min(height, begin + kRowsAtOnce) && places_[end] >> kCellBits == cell)
        ++end;
      if (cell == spread_cell + 1) std::swap(upper_, lower_);
      if (cell > spread_cell + 1) spread(means, cell, upper_);
      if (cell != spread_cell) spread(means, rows.cell_after(cell), lower_);
      spread_cell = cell;
      draw_rows(top + begin, std::span(places_ + begin, end - begin));
    }
  }

 private:
  /// A vector goes down this many, whose lines stay in the cache for the next.
  static constexpr int kRowsAtOnce = 32;
  static constexpr int kTableBytes = 16;
  /// In the upper byte of a lane, it makes a table's lookup give 0 there.
  static constexpr Lane kNoUpperByte = 0x8000;

  Lane* take_row() const { return tile_.scratch.take_stale<Lane>(tile_.samples() + kBlock); }

  void find_places(const CellAxis axis, int first, int count) const {
    std::int32_t* places = places_;
    const Redact::Style style = op_.style;
    for (int index = 0; index < count; ++index)
      places[index] = axis.place_of<double>(first + index, style);
  }

  void place_columns(const PlaneOfBox& box) {
    std::fill_n(is_drawn_, count_, 0);
    std::fill_n(cells_, count_, 0);
    std::fill_n(parts_, count_, 0);
    int drawn = 0;
    row_of_means_ = 0;
    for (const auto& [component, samples, grid] : box.parts()) {
      const int step = samples->step;
      const int begin =
          std::max(grid.x.drawn_begin, ceil_div(left_ - samples->first + step, step) - 1);
      const int end =
          std::min(grid.x.drawn_end, ceil_div(left_ + count_ - samples->first + step, step) - 1);
      find_places(grid.x, begin, end - begin);
      for (int x = 0, index = samples->first + begin * step - left_; x < end - begin;
           ++x, index += step) {
        cells_[index] = kNoUpperByte + row_of_means_ + (places_[x] >> kCellBits);
        parts_[index] = places_[x] & (kCellParts - 1);
        is_drawn_[index] = hwy::LimitsMax<Lane>();
      }
      drawn += std::max(0, end - begin);
      row_of_means_ += op_.cells;
    }
    draws_all_ = drawn == count_;
  }

  /// A column at the last cell gives the mean after that no weight.
  void spread(const Sample* means, int cell_y, Lane* values) const {
    const Sample* row = means + cell_y * op_.means_in_row();
    if constexpr (sizeof(Sample) == 1 && kLanes<Lane> != 1) {
      if (row_of_means_ <= kTableBytes) {
        const auto firsts = hn::LoadDup128(Full<Sample>(), row);
        const auto seconds = hn::LoadDup128(Full<Sample>(), row + 1);
        for (int first = 0; first < count_; first += kLanes<Lane>) {
          const auto cells = load(cells_ + first);
          store(between(hn::TableLookupBytesOr0(firsts, cells),
                        hn::TableLookupBytesOr0(seconds, cells), load(parts_ + first)),
                values + first);
        }
        return;
      }
    }
    for (int index = 0; index < count_; ++index) {
      const Sample* first = row + cells_[index] % kNoUpperByte;
      values[index] = between_cells(first[0], first[1], parts_[index]);
    }
  }

  void draw_rows(int top, std::span<const std::int32_t> places) const {
    const PlaneFormat format = tile_.pass.format;
    const TargetPlane target = tile_.pass.target;
    const bool draws_all = draws_all_;
    for_each_vector<Lane>(count_, [&](auto d, int first) HWY_ATTR {
      const auto upper = hn::LoadU(d, upper_ + first);
      const auto lower = hn::LoadU(d, lower_ + first);
      const auto is_drawn = hn::MaskFromVec(hn::LoadU(d, is_drawn_ + first));
      std::uint8_t* to = target.row(top) + (left_ + first) * sizeof(Sample);
      for (const std::int32_t place : places) {
        auto stored = between(upper, lower, hn::Set(d, place & (kCellParts - 1)));
        if constexpr (sizeof(Sample) > 1)
          stored = in_byte_order(d, hn::ShiftLeftSame(stored, format.shift), format);
        if (!draws_all) stored = hn::IfThenElse(is_drawn, stored, load_stored<Sample>(d, to));
        store(hn::BitCast(hn::RebindToSigned<decltype(d)>(), stored),
              reinterpret_cast<Sample*>(to));
        to += target.stride;
      }
    });
  }

  const Redact& op_;
  const Tile& tile_;
  std::int32_t* places_;
  // For each stored sample of the box's part of a row.
  Lane* cells_;  // where the first of its two means is
  Lane* parts_;  // the second one's weight
  Lane* is_drawn_;
  Lane* upper_;  // two rows of cells, mixed across
  Lane* lower_;
  int left_ = 0;  // in stored samples
  int count_ = 0;
  int row_of_means_ = 0;  // how many belong to this plane
  bool draws_all_ = false;
};

template <typename Sample>
void find_means(const Redact& op, const Pass& pass, Driver& driver, Sample* means) {
  if (op.style == Redact::Style::fill) {
    for (int index = 0; index < op.means_of(1, 0); ++index) {
      means[index] = op.components[index / op.cells % op.component_count].fill;
    }
    return;
  }
  // A few boxes may be large, so their rows of cells are shared out too.
  constexpr int kFew = 8;
  const Outlines outlines = pass.inputs.back().entries<Outline>();
  const int count = static_cast<int>(outlines.size());
  const int slices = count < kFew ? op.cells : 1;
  driver.for_each_part(count * slices, [&](int part, Scratch& scratch) {
    auto* columns =
        scratch.take_stale<Wide<Sample>>(std::size_t{kMaxChannels} * (pass.format.width + 1));
    for (int plane = 0; plane < std::ssize(pass.outputs); ++plane) {
      const PlaneOfBox box(op, outlines[part / slices], plane);
      if (box.is_empty()) continue;
      measure<Sample>(op, box, pass.inputs[plane], part % slices, slices, columns,
                      means + op.means_of(part / slices, 0));
    }
  });
}

template <typename Sample>
void copy_and_draw(const Redact& op, Outlines outlines, int plane, const Sample* means,
                   const Tile& tile) {
  const Pass& pass = tile.pass;
  const int offset = tile.left * pass.format.pixel_bytes();
  const int bytes = tile.width * pass.format.pixel_bytes();
  const bool is_one_run = pass.source.stride == bytes && pass.target.stride == bytes;
  const int rows_of_run = is_one_run ? tile.bottom - tile.top : 1;
  for (int y = tile.top; y < tile.bottom; y += rows_of_run) {
    std::memcpy(pass.target.row(y) + offset, pass.source.row(y) + offset,
                std::size_t{1} * rows_of_run * bytes);
  }
  Painter<Sample> painter(op, tile);
  for (int index = 0; index < std::ssize(outlines); ++index) {
    const Rectangle reach = samples_under(outlines[index].reach, pass.format);
    if (!reach.meets(tile.left, tile.top, tile.left + tile.width, tile.bottom)) continue;
    tile.cancellation.throw_if_requested();
    const PlaneOfBox box(op, outlines[index], plane);
    if (box.is_empty()) continue;
    painter.draw(box, means + op.means_of(op.style == Redact::Style::fill ? 0 : index, 0));
  }
}

void apply_redact(const Redact& op, const Pass& pass, Driver& driver) {
  const Outlines outlines = pass.inputs.back().entries<Outline>();
  with_sample_type(pass.format, [&]<typename Sample>(Sample) {
    auto* means = driver.pass_scratch().take_stale<Sample>(
        op.room_for_means(static_cast<int>(outlines.size())));
    find_means<Sample>(op, pass, driver, means);
    for (int index = 0; index < std::ssize(pass.outputs); ++index) {
      const Pass plane{pass.inputs[index].format, pass.inputs[index].plane,
                       pass.outputs[index].plane};
      if (plane.format.height == 0) continue;
      driver.for_each_tile(plane, {}, [&](const Tile& tile) {
        copy_and_draw<Sample>(op, outlines, index, means, tile);
      });
    }
  });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Redact, apply_redact)
#endif
