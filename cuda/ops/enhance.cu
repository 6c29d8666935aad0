// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/enhance.h"
#include "cuda/tiles/gradient.cuh"
#include "cuda/tiles/stencil.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kColumns = 4;  // of a thread

/// The planes that an edge map is made from, all of one layout.
template <typename PixelLayout, int Planes>
struct EdgeSources : PixelLayout {
  static constexpr int kPlanes = Planes;
  static constexpr EdgeMapTuning kTuning = edge_map_tuning(Planes * PixelLayout::kChannels);

  std::array<KernelPass, Planes - 1> later_planes;
};

template <typename L>
constexpr int kRows = L::kTuning.rows;
template <typename L>
constexpr int kWarps = L::kTuning.warps;

template <typename Byte>
__device__ Byte* codes_at(PlaneView<Byte> codes, int x, int y) {
  return ColumnOf(codes, x * sizeof(EdgeCode)).at(y);
}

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

struct alignas(16) EdgeRow {
  float values[kColumns];
};
template <typename L>
using Edges = std::array<EdgeRow, kRows<L>>;

template <typename L>
__device__ Edges<L> gradient_magnitudes(const KernelPass& pass, int x, int y) {
  const auto patch = load_patch<L, kColumns, kRows<L>>(pass, x, y);
  Edges<L> edges;
#pragma unroll
  for (int i = 0; i < kColumns * L::kChannels; ++i) {
    const auto share_of = [&](int row) {
      return row_gradient(patch[row].real(i - L::kChannels), patch[row].real(i),
                          patch[row].real(i + L::kChannels));
    };
    const int channel = i % L::kChannels;
    const bool counts = L::kChannels != 4 || has_channel(pass.channels, channel);
#pragma unroll
    for (int row = 0; row < kRows<L>; ++row) {
      const float2 g = gradient(share_of(row), share_of(row + 1), share_of(row + 2));
      const float magnitude = counts ? exact_root(squared_length<typename L::Sample>(g)) : 0;
      float& edge = edges[row].values[i / L::kChannels];
      edge = channel == 0 ? magnitude : edge + magnitude;
    }
  }
  return edges;
}

template <typename L>
__device__ Edges<L> sum_of_magnitudes(const KernelPass& first, const L& sources, int x, int y) {
  if constexpr (L::kPlanes == 1) {
    return gradient_magnitudes<L>(first, x, y);
  } else {
    Edges<L> sums{};
#pragma unroll 1
    for (int plane = 0; plane < L::kPlanes; ++plane) {
      const Edges<L> edges =
          gradient_magnitudes<L>(plane == 0 ? first : sources.later_planes[plane - 1], x, y);
#pragma unroll
      for (int i = 0; i < kRows<L> * kColumns; ++i) {
        sums[i / kColumns].values[i % kColumns] += edges[i / kColumns].values[i % kColumns];
      }
    }
    return sums;
  }
}

/// The passes run in registers. Lanes trade columns by shuffles, and warps trade rows through
/// shared memory, in two alternating copies so that one barrier a pass is enough.
template <typename L>
__device__ void spread(Edges<L>& edges, int passes) {
  __shared__ EdgeRow tops[2][kWarps<L>][kWarpSize];
  __shared__ EdgeRow bottoms[2][kWarps<L>][kWarpSize];
  const int lane = threadIdx.x;
  const int warp = threadIdx.y;
  for (int pass = 0; pass < passes; ++pass) {
    const int copy = pass % 2;
    tops[copy][warp][lane] = edges.front();
    bottoms[copy][warp][lane] = edges.back();
    __syncthreads();
    EdgeRow up = bottoms[copy][max(warp - 1, 0)][lane];
    const EdgeRow beneath = tops[copy][min(warp + 1, kWarps<L> - 1)][lane];
#pragma unroll
    for (int row = 0; row < kRows<L>; ++row) {
      const EdgeRow own = edges[row];
      const EdgeRow down = row + 1 < kRows<L> ? edges[row + 1] : beneath;
      const float before = __shfl_up_sync(kWholeWarp, own.values[kColumns - 1], 1);
      const float after = __shfl_down_sync(kWholeWarp, own.values[0], 1);
#pragma unroll
      for (int i = 0; i < kColumns; ++i) {
        const float left = i > 0 ? own.values[i - 1] : before;
        const float right = i + 1 < kColumns ? own.values[i + 1] : after;
        edges[row].values[i] = own.values[i] + ((left + up.values[i]) + (right + down.values[i]));
      }
      up = own;
    }
  }
}

__device__ void raise_peak(Word* peak, Word code) {
#pragma unroll
  for (int distance = kWarpSize / 2; distance > 0; distance /= 2) {
    code = max(code, __shfl_xor_sync(kWholeWarp, code, distance));
  }
  // Looking first spares nearly all warps their turn at the one address.
  if (threadIdx.x == 0 && code > *static_cast<volatile Word*>(peak)) {
    atomicMax(peak, code);
  }
}

template <typename L>
__global__ void __launch_bounds__(kWarps<L>* kWarpSize, L::kTuning.blocks_per_sm)
    edge_map_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ L sources,
                    const EdgeMap op, Word* peak) {
  await_earlier_kernels();
  static_assert(TileShape<L>(EdgeMap::kMaxPasses).height > 0);
  const TileShape<L> tile(op.passes);
  const int left = blockIdx.x * tile.width;
  const int top = blockIdx.y * tile.height;
  const int x = left - tile.margin_x + threadIdx.x * kColumns;
  const int y = top - tile.margin_y + threadIdx.y * kRows<L>;
  const int right = min(left + tile.width, pass.format.width);
  const int bottom = min(top + tile.height, pass.format.height);

  const bool matters = x < right + op.passes && y < bottom + op.passes;
  Edges<L> edges = matters ? sum_of_magnitudes(pass, sources, x, y) : Edges<L>{};
  spread<L>(edges, op.passes);

  Word highest = 0;
#pragma unroll
  for (int row = 0; row < kRows<L>; ++row) {
    if (x < left || x >= right || y + row < top || y + row >= bottom) continue;
    Words<kColumns> codes;
#pragma unroll
    for (int i = 0; i < kColumns; ++i) {
      const Word bits = __float_as_uint(edges[row].values[i] * op.edge_scale);
      codes[i] = (bits + kEdgeCodeRounding) >> kEdgeCodeShift;
      if (x + i < right) highest = max(highest, codes[i]);
    }
    store_words<2, 8>(codes_at(pass.target, x, y + row),
                      {codes[0] | codes[1] << 16, codes[2] | codes[3] << 16});
  }
  raise_peak(peak, highest);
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
  float max_value;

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
    const auto codes = load_words<kCodeWords, kWidestAccess<kCodeWords>>(codes_at(map, x, y));
    Words<S::kSamples> results;
#pragma unroll
    for (int i = 0; i < S::kSamples; ++i) {
      const int pixel = i / S::kChannels;
      const float edge = decode(codes[pixel / 2] >> (pixel % 2 * 16) & 0xFFFF) * inverse_peak;
      const float weight = __saturatef((edge - op.threshold) * op.ramp_slope + op.ramp_centre);
      const float gain = weight * op.gain_span + op.smooth_gain;
      const float c = middle[i].centre;
      const float detail = fmaf(4, c, -(middle[i].sides + above[i].centre + below[i].centre));
      results[i] = clamped_floor_bits(c + detail * gain + 0.5F, max_value);
    }
    return S::pack(results);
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
  apply_stencil<Form>(
      pass, Blend{op, map, inverse_peak(peak), static_cast<float>(pass.format.max_value())});
  if (blockIdx.x + blockIdx.y + threadIdx.x + threadIdx.y == 0) *peaks.steadied = peak;
}

template <typename L>
void launch_edge_map(const L& sources, const EdgeMap& op, const Launch& with) {
  const PlaneFormat& format = with.pass.format;
  const TileShape<L> tile(op.passes);
  const Grid tiles{dim3(ceil_div(format.width, tile.width), ceil_div(format.height, tile.height)),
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
