// SPDX-License-Identifier: LGPL-2.1-or-later
#include <utility>
#include <variant>

#include "core/ops/compose.h"
#include "core/ops/luma.h"
#include "cuda/ops/compose/moves.cuh"
#include "cuda/tiles/column_group.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kPixels = kColumnGroup;  // of a thread
constexpr int kThreads = 128;
using Values = Words<kPixels>;

/// The __byte_perm selector that takes two 16-bit samples to or from the plane's byte order.
constexpr Word byte_order(const PlaneFormat& format) {
  return format.big_endian ? 0x2301 : 0x3210;
}

/// Compose::Samples, with its input.
class SampleReader {
 public:
  SampleReader() = default;
  SampleReader(Compose::Samples samples, const Input& input)
      : plane_(input.plane),
        first_(samples.first),
        step_(samples.step),
        last_sample_(input.format.row_samples() - 1),
        last_row_(input.format.height - 1),
        shift_(input.format.shift),
        max_value_(input.format.max_value()),
        order_(byte_order(input.format)) {}

  /// For the pixels from x on, each `skip` samples further.
  __device__ Values read(int x, int y, int skip = 0) const {
    const std::uint8_t* row = ColumnOf(plane_, 0).at(min(y, last_row_));
    const auto index = [&](int i) -> unsigned {
      return min(first_ + skip + (x + i) * step_, last_sample_);
    };
    Values values;
    if (max_value_ == 0xFF) {
#pragma unroll
      for (int i = 0; i < kPixels; ++i) values[i] = __ldg(row + index(i));
    } else {
#pragma unroll
      for (int i = 0; i < kPixels; ++i) {
        const Word stored = __ldg(reinterpret_cast<const std::uint16_t*>(row) + index(i));
        values[i] = __byte_perm(stored, 0, order_) >> shift_ & max_value_;
      }
    }
    return values;
  }

 private:
  SourcePlane plane_;
  int first_ = 0;
  int step_ = 0;
  int last_sample_ = 0;
  int last_row_ = 0;
  int shift_ = 0;
  Word max_value_ = 0;
  Word order_ = 0;
};

/// A Compose::Recipe, flat enough to be a kernel's argument.
struct Recipe {
  enum class Kind { constant, move, luma, lookup };

  Kind kind = Kind::constant;
  std::array<SampleReader, 3> from{};
  int value = 0;
  Compose::Luma luma{};
  bool pools_x = false;
  bool pools_y = false;
  const Word* table = nullptr;
};

__device__ Values luma_values(const Recipe& recipe, int x, int y, float max_value) {
  const Compose::Luma& luma = recipe.luma;
  Values sums{};
#pragma unroll
  for (int term = 0; term < 3; ++term) {
    if (luma.weights[term] == 0) continue;
    const Values values = recipe.from[term].read(x, y);
#pragma unroll
    for (int i = 0; i < kPixels; ++i) sums[i] += luma.weights[term] * values[i];
  }
#pragma unroll
  for (Word& sum : sums) {
    sum = luma.rescales
              ? clamped_floor_bits(static_cast<float>(sum) * luma.gain + luma.bias, max_value)
              : (sum + (1 << (kLumaBits - 1))) >> kLumaBits;
  }
  return sums;
}

__device__ Values looked_up_values(const Recipe& recipe, int x, int y) {
  const int count_bits = recipe.pools_x + recipe.pools_y;
  Values sums{};
#pragma unroll 1
  for (int entry = 0; entry < 1 << count_bits; ++entry) {
    const int row = recipe.pools_y ? 2 * y + (entry >> recipe.pools_x) : y;
    const Values values = recipe.from[0].read(x, row, recipe.pools_x ? entry % 2 : 0);
#pragma unroll
    for (int i = 0; i < kPixels; ++i) sums[i] += __ldg(recipe.table + values[i]);
  }
#pragma unroll
  for (Word& sum : sums) sum = ((sum << (2 - count_bits)) + 2) >> 2;
  return sums;
}

/// In the low bits.
__device__ Values values_of(const Recipe& recipe, int x, int y, float max_value) {
  if (recipe.kind == Recipe::Kind::move) return recipe.from[0].read(x, y);
  if (recipe.kind == Recipe::Kind::luma) return luma_values(recipe, x, y, max_value);
  if (recipe.kind == Recipe::Kind::lookup) return looked_up_values(recipe, x, y);
  const Word value = recipe.value;
  return {value, value, value, value};
}

template <typename Sample, int Channels>
__global__ void __launch_bounds__(kThreads)
    compose_kernel(const __grid_constant__ KernelPass pass,
                   const __grid_constant__ std::array<Recipe, Channels> recipes) {
  await_earlier_kernels();
  using S = Strip<Layout<Sample, 1>, kPixels * Channels>;
  const int x = (blockIdx.x * kThreads + threadIdx.x) * kPixels;
  const int y = blockIdx.y;
  if (x >= pass.format.width) return;

  Words<S::kSamples> samples;
#pragma unroll
  for (int channel = 0; channel < Channels; ++channel) {
    const Values values = values_of(recipes[channel], x, y, pass.format.max_value());
#pragma unroll
    for (int i = 0; i < kPixels; ++i) samples[i * Channels + channel] = values[i];
  }
  auto words = S::pack(samples);
  if constexpr (!S::kBytes) {
#pragma unroll
    for (Word& word : words) {
      word = __byte_perm(to_stored<Sample>(pass, word), 0, byte_order(pass.format));
    }
  }
  write_strip(pass, x * Channels * sizeof(Sample), y, words);
}

/// Visits the channels in order, as their tables lie in the coefficients.
struct Flattener {
  Inputs inputs;
  const Word* next_table;

  SampleReader reader(Compose::Samples samples) const { return {samples, inputs[samples.input]}; }

  Recipe operator()(const Compose::Constant& constant) const { return {.value = constant.value}; }

  Recipe operator()(const Compose::Move& move) const {
    return {.kind = Recipe::Kind::move, .from = {reader(move.from)}};
  }

  Recipe operator()(const Compose::Luma& luma) const {
    return {.kind = Recipe::Kind::luma,
            .from = {reader(luma.from[0]), reader(luma.from[1]), reader(luma.from[2])},
            .luma = luma};
  }

  Recipe operator()(const Compose::Lookup& lookup) {
    return {.kind = Recipe::Kind::lookup,
            .from = {reader(lookup.from)},
            .pools_x = lookup.pools_x,
            .pools_y = lookup.pools_y,
            .table = std::exchange(next_table, next_table + lookup.table.size())};
  }
};

Coefficients tables_of(const Compose& op) {
  Coefficients words;
  for (const Compose::Recipe& recipe : op.channels) {
    if (const auto* lookup = std::get_if<Compose::Lookup>(&recipe)) {
      words.insert(words.end(), lookup->table.begin(), lookup->table.end());
    }
  }
  return words;
}

template <int Channels>
void launch_channels(const Compose& op, const Launch& with) {
  Flattener flatten{with.pass.inputs, with.coefficients<Word>([&] { return tables_of(op); })};
  std::array<Recipe, Channels> recipes;
  for (int channel = 0; channel < Channels; ++channel) {
    recipes[channel] = std::visit(flatten, op.channels[channel]);
  }
  const PlaneFormat& format = with.pass.format;
  const Grid grid{dim3(ceil_div(format.width, kThreads * kPixels), format.height), dim3(kThreads)};
  with_sample_type(format, [&]<typename Sample>(Sample) {
    launch_kernel(compose_kernel<Sample, Channels>, grid, with, recipes);
  });
}

}  // namespace

template <>
void launch(const Compose& op, const Launch& with) {
  if (try_moves(op, with)) return;
  constexpr std::array kLaunchers{launch_channels<1>, launch_channels<2>, launch_channels<3>,
                                  launch_channels<4>};
  kLaunchers[op.channels.size() - 1](op, with);
}

}  // namespace cufilters::cuda
