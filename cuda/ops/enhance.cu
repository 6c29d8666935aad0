// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/enhance.h"
#include "cuda/ops/enhance/magnitudes.cuh"
#include "cuda/tiles/sample_run.cuh"
#include "cuda/tiles/stencil.cuh"

namespace cufilters::cuda {
namespace {

using namespace edge_map;

/// Each pass spoils one more ring of a block's tile; what is left are the block's results.
template <typename L>
struct TileShape {
  constexpr explicit TileShape(int passes)
      : margin_x(round_up(passes, kColumns)),
        margin_y(passes),
        width(kWarpSize * kColumns - 2 * margin_x),
        height(kWarps<L> * kRows<L> - 2 * margin_y) {}

  int margin_x;
  int margin_y;
  int width;
  int height;
};

/// The passes run in registers. Lanes trade columns by shuffles, and warps trade rows through
/// shared memory, in two alternating copies so that one barrier a pass is enough.
template <typename L>
__device__ void spread(Edges<L>& edges, int passes, bool warp_matters) {
  __shared__ EdgeRow tops[2][kWarps<L>][kWarpSize];
  __shared__ EdgeRow bottoms[2][kWarps<L>][kWarpSize];
  const int lane = threadIdx.x;
  const int warp = threadIdx.y;
  for (int pass = 0; pass < passes; ++pass) {
    const int copy = pass % 2;
    tops[copy][warp][lane] = edges.front();
    bottoms[copy][warp][lane] = edges.back();
    __syncthreads();
    if (!warp_matters) continue;
    // A sample's right and lower neighbours are the left and upper ones of the next on its
    // diagonal.
    const auto pairs_of = [](const EdgeRow& up, const EdgeRow& own) {
      const float before = __shfl_up_sync(kWholeWarp, own.values[kColumns - 1], 1);
      EdgeRow pairs;
#pragma unroll
      for (int i = 0; i < kColumns; ++i)
        pairs.values[i] = (i > 0 ? own.values[i - 1] : before) + up.values[i];
      return pairs;
    };
    EdgeRow pairs = pairs_of(bottoms[copy][max(warp - 1, 0)][lane], edges.front());
    const EdgeRow beneath = tops[copy][min(warp + 1, kWarps<L> - 1)][lane];
#pragma unroll
    for (int row = 0; row < kRows<L>; ++row) {
      const EdgeRow next = pairs_of(edges[row], row + 1 < kRows<L> ? edges[row + 1] : beneath);
      const float after = __shfl_down_sync(kWholeWarp, next.values[0], 1);
#pragma unroll
      for (int i = 0; i < kColumns; ++i)
        edges[row].values[i] += pairs.values[i] + (i + 1 < kColumns ? next.values[i + 1] : after);
      pairs = next;
    }
  }
}

/// A code in the upper half.
__device__ Word code_of(float edge, float scale) {
  constexpr int kShift = 16 - kEdgeCodeShift;
  return (__float_as_uint(edge * scale) << kShift) + (kEdgeCodeRounding << kShift);
}

/// Stores the rows that have a bit in `rows`, and returns the highest code in their first
/// `columns`.
template <typename L>
__device__ Word store_codes(const Edges<L>& edges, float scale, Word rows, int columns,
                            std::uint8_t* target, std::ptrdiff_t stride) {
  Word highest = 0;
#pragma unroll
  for (int row = 0; row < kRows<L>; ++row, target += stride) {
    Words<kColumns> codes;
#pragma unroll
    for (int i = 0; i < kColumns; ++i)
      codes[i] = code_of(edges[row].values[i], i < columns ? scale : 0);
    const Words<2> words{__byte_perm(codes[0], codes[1], 0x7632),
                         __byte_perm(codes[2], codes[3], 0x7632)};
    const Word higher = __vimax3_u32(codes[0], codes[1], codes[2]);
    if ((rows >> row & 1) == 0) continue;
    store_words<2, sizeof(words)>(target, words);
    highest = __vimax3_u32(highest, higher, codes[3]);
  }
  return highest >> 16;
}

__device__ Word highest_of_warp(Word code) {
#pragma unroll
  for (int distance = kWarpSize / 2; distance > 0; distance /= 2) {
    code = max(code, __shfl_xor_sync(kWholeWarp, code, distance));
  }
  return code;
}

template <typename L>
__global__ void __launch_bounds__(kWarps<L>* kWarpSize, L::kTuning.blocks_per_sm)
    edge_map_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ L sources,
                    const EdgeMap op, Word* peak) {
  await_earlier_kernels();
  static_assert(TileShape<L>(EdgeMap::kMaxPasses).height > 0);
  const TileShape<L> tile(op.passes);
  // The last and the first column of tiles take longest, so they begin first.
  const int left = (blockIdx.y == 0 ? gridDim.y - 1 : blockIdx.y - 1) * tile.width;
  const int top = blockIdx.x * tile.height;
  const int x = left - tile.margin_x + threadIdx.x * kColumns;
  const int y = top - tile.margin_y + threadIdx.y * kRows<L>;
  const int right = min(left + tile.width, pass.format.width);
  const int bottom = min(top + tile.height, pass.format.height);

  // Looking first spares most warps their turn at the one address.
  const Word earlier_peak = *static_cast<volatile Word*>(peak);
  const bool warp_matters = __any_sync(kWholeWarp, y < bottom + op.passes);
  Edges<L> edges =
      warp_matters && x < right + op.passes ? sum_of_magnitudes(pass, sources, x, y) : Edges<L>{};
  spread<L>(edges, op.passes, warp_matters);

  const Word own_rows = x >= left && x < right ? low_bits(bottom - y) & ~low_bits(top - y) : 0;
  const Word highest = highest_of_warp(store_codes<L>(
      edges, op.edge_scale * L::kUnit, own_rows, right - x,
      pass.target.row(y) + x * std::ptrdiff_t{sizeof(EdgeCode)}, pass.target.stride));
  if (threadIdx.x == 0 && highest > earlier_peak) atomicMax(peak, highest);
}

__device__ float decode(Word code) {
  return __uint_as_float(code << kEdgeCodeShift);
}

struct Blend {
  struct Sums {
    float centre;
    float sides;
  };
  template <typename S>
  using Digest = std::array<Sums, S::kSamples>;

  const EdgeBlend& op;
  SourcePlane map;
  float inverse_peak;
  Word value_bits;

  template <typename S>
  __device__ Digest<S> digest(const S& strip) const {
    Digest<S> row;
#pragma unroll
    for (int i = 0; i < S::kSamples; ++i) {
      row[i] = {strip.real(i), strip.real(i - S::kChannels) + strip.real(i + S::kChannels)};
    }
    return row;
  }

  template <typename S>
  __device__ auto combine(const Digest<S>& above, const Digest<S>& middle, const Digest<S>& below,
                          int x, int y) const {
    constexpr int kCodeWords = S::kPixels / 2;
    const auto codes = load_words<kCodeWords, kWidestAccess<kCodeWords>>(
        ColumnOf(map, x * sizeof(EdgeCode)).at(y));
    Floats<S::kSamples> levels;
#pragma unroll
    for (int i = 0; i < S::kSamples; ++i) {
      const int pixel = i / S::kChannels;
      const float edge = decode(codes[pixel / 2] >> (pixel % 2 * 16) & 0xFFFF) * inverse_peak;
      const float weight = __saturatef((edge - op.threshold) * op.ramp_slope + op.ramp_centre);
      const float gain = weight * op.gain_span + op.smooth_gain;
      const float c = middle[i].centre;
      const float detail = fmaf(4, c, -(middle[i].sides + above[i].centre + below[i].centre));
      levels[i] = c + detail * gain + 0.5F;
    }
    return packed_floors<typename S::Sample>(levels, value_bits);
  }
};

struct Peaks {
  const Word* own_code;
  const float* previous;  // may be null
  float* steadied;
};

// Every thread steadies the peak for itself, which is quicker than a launch for that.
template <typename Form>
__global__ void __launch_bounds__(Form::kThreads)
    blend_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ EdgeBlend op,
                 const SourcePlane map, const Peaks peaks) {
  await_earlier_kernels();
  const float own = decode(*peaks.own_code);
  const float peak = pass.has_history ? op.steadied_peak(*peaks.previous, own) : own;
  apply_stencil<Form>(pass, Blend{op, map, inverse_peak(peak), pass.value_bits});
  if (blockIdx.x + blockIdx.y + threadIdx.x + threadIdx.y == 0) *peaks.steadied = peak;
}

template <typename L>
void launch_edge_map(const L& sources, const EdgeMap& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const TileShape<L> tile(op.passes);
  const Grid tiles{dim3(ceil_div(format.height, tile.height), ceil_div(format.width, tile.width)),
                   dim3(kWarpSize, kWarps<L>)};
  launch_kernel(edge_map_kernel<L>, tiles, with, sources, op, with.pass.outputs[1].values<Word>());
}

}  // namespace

template <>
void launch(const EdgeMap& op, const Launch& with) {
  const auto pass_on = [&](int input) {
    Pass pass = with.pass;
    pass.source = pass.inputs[input].plane;
    return KernelPass(pass);
  };
  with_luma_layout(with.pass.format, [&]<typename L>(L) {
    if constexpr (L::kChannels == 1) {
      if (with.pass.inputs.size() == 3) {
        return launch_edge_map(EdgeSources<L, 3>{{}, {pass_on(1), pass_on(2)}}, op, with);
      }
    }
    launch_edge_map(EdgeSources<L, 1>{}, op, with);
  });
}

template <>
void launch(const EdgeBlend& op, const Launch& with) {
  const Pass& pass = with.pass;
  const Peaks peaks{pass.inputs[2].values<Word>(),
                    pass.has_history ? pass.inputs[3].values<float>() : nullptr,
                    pass.outputs[1].values<float>()};
  with_luma_layout(pass.format, [&]<typename L>(L) {
    with_stencil<L>(pass, [&]<typename Form>(Form) {
      launch_kernel(blend_kernel<Form>, Form::grid(pass.format), with, op, pass.inputs[1].plane,
                    peaks);
    });
  });
}

}  // namespace cufilters::cuda
