// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/coarse_blur.h"
#include "cuda/tiles/column_group.cuh"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kThreads = 128;
constexpr int kEnlargedRows = 16;  // of a thread

using GridValue = std::uint16_t;
using GridGroup = ColumnGroup<GridValue>;

template <typename Byte>
__device__ auto* values_in(PlaneView<Byte> plane, int y) {
  using Value = std::conditional_t<std::is_const_v<Byte>, const GridValue, GridValue>;
  return reinterpret_cast<Value*>(plane.row(y));
}

__device__ int first_of_group() {
  return (blockIdx.x * kThreads + threadIdx.x) * kColumnGroup;
}

/// `Rows` are loaded at once, and divide twice the spacing.
template <typename Sample, int Rows>
__global__ void __launch_bounds__(kThreads)
    shrink_columns_kernel(const __grid_constant__ KernelPass pass, const CoarseGrid grid,
                          const TargetPlane columns) {
  await_earlier_kernels();
  const int first = first_of_group();
  if (first >= pass.format.row_samples()) return;
  const ColumnGroupReader<Sample> reader(pass, first);
  const int centre = grid.y.pixel_at(blockIdx.y);
  Words<kColumnGroup> sums{};
  for (int distance = 1 - grid.y.spacing(); distance <= grid.y.spacing(); distance += Rows) {
    const auto rows = reader.template read_rows<Rows>(centre + distance);
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
#pragma unroll
      for (int i = 0; i < kColumnGroup; ++i) {
        sums[i] += grid.y.tent(distance + row) * reader.values(rows[row]).sample(i);
      }
    }
  }
#pragma unroll
  for (Word& sum : sums) sum = grid.column_mean(sum);
  store_words<GridGroup::kWords, sizeof(uint2)>(columns.row(blockIdx.y) + first * sizeof(GridValue),
                                                GridGroup::pack(sums));
}

__global__ void __launch_bounds__(kThreads)
    shrink_rows_kernel(const __grid_constant__ KernelPass pass, const CoarseGrid grid,
                       const SourcePlane columns, const TargetPlane points) {
  await_earlier_kernels();
  const int point = blockIdx.x * kThreads + threadIdx.x;
  const int channel = blockIdx.z;
  if (point >= grid.x.points) return;
  const GridValue* row = values_in(columns, blockIdx.y) + channel;
  const Word outside = pass.outside[channel] << grid.gain_bits;
  const int centre = grid.x.pixel_at(point);
  Word sum = 0;
#pragma unroll 4
  for (int distance = 1 - grid.x.spacing(); distance < grid.x.spacing(); ++distance) {
    const int column = source_column(pass, centre + distance);
    const Word value = __ldg(row + max(column, 0) * pass.format.channels);
    sum += grid.x.tent(distance) * (column == kNoSample ? outside : value);
  }
  values_in(points, channel * grid.y.points + blockIdx.y)[point] =
      shifted_down(sum, grid.x.tent_bits());
}

/// A column group's values along the rows of the grid.
template <typename L>
class RowEnlarger {
 public:
  __device__ RowEnlarger(const KernelPass& pass, const CoarseGrid& grid, SourcePlane points,
                         int first)
      : points_(points), bits_(grid.x.spline_bits()) {
#pragma unroll
    for (int i = 0; i < kColumnGroup; ++i) {
      const int x = min((first + i) / L::kChannels, pass.format.width - 1);
      const int channel = (first + i) % L::kChannels;
      offsets_[i] = channel * grid.y.points * (grid.stride / 2) + grid.x.nearest_point(x) - 1;
      weights_[i] = grid.x.spline(x);
    }
  }

  __device__ Words<kColumnGroup> row(int point) const {
    Words<kColumnGroup> values{};
#pragma unroll
    for (int i = 0; i < kColumnGroup; ++i) {
      const GridValue* three = values_in(points_, point) + offsets_[i];
#pragma unroll
      for (int tap = 0; tap < 3; ++tap) values[i] += weights_[i][tap] * __ldg(three + tap);
      values[i] = shifted_down(values[i], bits_);
    }
    return values;
  }

 private:
  SourcePlane points_;
  int bits_;
  Words<kColumnGroup> offsets_;
  std::array<Words<3>, kColumnGroup> weights_;
};

template <typename L>
__global__ void __launch_bounds__(kThreads)
    enlarge_kernel(const __grid_constant__ KernelPass pass, const CoarseGrid grid,
                   const SourcePlane points) {
  await_earlier_kernels();
  using Sample = typename L::Sample;
  using Group = ColumnGroup<Sample>;
  constexpr int kLength = kThreads * kColumnGroup;
  if (are_samples_outside_roi(pass, blockIdx.x * kLength, blockIdx.y * kEnlargedRows, kLength,
                              kEnlargedRows))
    return;
  const int first = first_of_group();
  if (first >= pass.format.row_samples()) return;
  const RowEnlarger<L> enlarger(pass, grid, points, first);
  const int byte_x = first * sizeof(Sample);
  const int top = blockIdx.y * kEnlargedRows;

  int point = grid.y.nearest_point(top);
  std::array rows{enlarger.row(point - 1), enlarger.row(point), enlarger.row(point + 1)};
  for (int y = top; y < min(top + kEnlargedRows, pass.format.height); ++y) {
    if (grid.y.nearest_point(y) > point) rows = {rows[1], rows[2], enlarger.row(++point + 1)};
    const Words<3> weights = grid.y.spline(y);
    Words<kColumnGroup> values;
#pragma unroll
    for (int i = 0; i < kColumnGroup; ++i) {
      values[i] = grid.pixel_mean(weights[0] * rows[0][i] + weights[1] * rows[1][i] +
                                  weights[2] * rows[2][i]);
    }
    auto words = Group::pack(values);
    if (L::kChannels == 4 && pass.filtered != ~0U) {
      words[0] = merge_channels(pass, words[0], ColumnGroupReader<Sample>(pass, first).read(y)[0]);
    }
#pragma unroll
    for (Word& word : words) word = to_stored<Sample>(pass, word);
    write_strip(pass, byte_x, y, words);
  }
}

Grid over_groups(const PlaneFormat& format, int rows_of_blocks) {
  return {dim3(ceil_div(format.row_samples(), kThreads * kColumnGroup), rows_of_blocks),
          dim3(kThreads)};
}

void shrink(const CoarseGrid& grid, TargetPlane columns, TargetPlane points, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  with_sample_type(format, [&]<typename Sample>(Sample) {
    const auto kernel = grid.y.shift >= 3   ? shrink_columns_kernel<Sample, 16>
                        : grid.y.shift >= 1 ? shrink_columns_kernel<Sample, 4>
                                            : shrink_columns_kernel<Sample, 2>;
    launch_kernel(kernel, over_groups(format, grid.y.points), with, grid, columns);
  });
  const Grid over_points{dim3(ceil_div(grid.x.points, kThreads), grid.y.points, format.channels),
                         dim3(kThreads)};
  launch_kernel(shrink_rows_kernel, over_points, with, grid,
                SourcePlane{columns.data, columns.stride}, points);
}

}  // namespace

template <>
void launch(const Separable& op, const Launch& with);

template <>
void launch(const CoarseBlur& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const CoarseGrid grid(op, format);
  // The blurred grid takes the place of the shrunk columns.
  const std::ptrdiff_t column_stride =
      round_up(format.row_samples(), kColumnGroup) * sizeof(GridValue);
  std::uint8_t* points = with.workspace.between_kernels.reserve<std::uint8_t>(
      with.allocator,
      grid.bytes() + std::max<std::size_t>(grid.bytes(), column_stride * grid.y.points));
  std::uint8_t* rest = points + grid.bytes();
  shrink(grid, {rest, column_stride}, {points, grid.stride}, with);

  const Pass blurring = grid.blurring(points, rest);
  launch(op.blur,
         Launch{blurring, with.stream, with.allocator, with.workspace, with.step, with.uploader});

  with_layout(format, [&]<typename L>(L) {
    launch_kernel(enlarge_kernel<L>, over_groups(format, ceil_div(format.height, kEnlargedRows)),
                  with, grid, SourcePlane{rest, grid.stride});
  });
}

}  // namespace cufilters::cuda
