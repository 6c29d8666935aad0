// SPDX-License-Identifier: LGPL-2.1-or-later
// Each thread filters a few neighbouring pixels, and takes the taps of a row four at a time, so
// that one load of their samples serves them all.
#include <bit>

#include "core/ops/bilateral.h"
#include "cuda/tiles/roi.cuh"
#include "cuda/tiles/sample_rows.cuh"
#include "cuda/tiles/tile.cuh"
#include "cuda/tiles/writers.cuh"

namespace cufilters::cuda {
namespace {

constexpr int kGroup = 4;

/// The taps of one row, from a column that is a multiple of kGroup.
struct TapGroup {
  float4 by_distance;
  int offset;  // in the tile, in bytes
  std::array<int, 3> unused;
};

struct Job {
  Window window;
  float slope;
  float widest_square;
  int groups;
  const TapGroup* taps;
};

template <typename Sample>
__device__ float closeness(const Job& job, float difference) {
  constexpr auto kSeries = Bilateral::series<Sample>();
  const float square = fminf(difference * difference, job.widest_square);
  const float rounded = fmaf(square, job.slope, kRoundsToWhole);
  const float fraction = fmaf(square, job.slope, kRoundsToWhole - rounded);
  float sum = kSeries[0];
#pragma unroll
  for (std::size_t term = 1; term < kSeries.size(); ++term)
    sum = fmaf(sum, fraction, kSeries[term]);
  return __uint_as_float(__float_as_uint(sum) + (__float_as_uint(rounded) << kMantissaBits));
}

template <typename SampleType, int Planes>
struct Form {
  using Sample = SampleType;
  static constexpr int kPlanes = Planes;
  static constexpr bool kIsDeep = sizeof(Sample) > 1;
  /// One plane of bytes has 256 differences. Each lane has their closeness in a bank of its own.
  static constexpr bool kByTable = !kIsDeep && Planes == 1;
  static constexpr int kTableBytes = kByTable ? 256 * kWarpSize * sizeof(float) : 0;

  static constexpr int kPixels = Planes == 1 ? 8 : 4;  // of a thread
  static constexpr int kAcross = kByTable ? kWarpSize : kWarpSize / 2;
  static constexpr int kDown = kByTable ? 16 : 8;
  static constexpr int kThreads = kAcross * kDown;
  static constexpr int kWidth = kAcross * kPixels;
  static constexpr int kHeight = kByTable ? 32 : 16;
  static constexpr int kHalo = round_up(Bilateral::kMaxRadius, kGroup) * sizeof(Sample);
  static constexpr int kPitch = kWidth * sizeof(Sample) + 2 * kHalo;

  static constexpr int tile_bytes(Window window) {
    return (kHeight + 2 * window.radius_y) * kPitch;
  }
};

/// The weighted means of a thread's pixels.
template <typename F>
class Means {
 public:
  using Sample = typename F::Sample;

  /// `own` is the first pixel in the first plane's tile.
  __device__ Means(const KernelPass& pass, const Job& job, const std::uint8_t* own,
                   const std::uint8_t* table)
      : pass_(pass),
        job_(job),
        own_(own),
        lanes_table_(__cvta_generic_to_shared(table + threadIdx.x * sizeof(float))) {
    // Or the compiler works the address out again for each tap.
    asm volatile("" : "+r"(lanes_table_));
#pragma unroll
    for (int plane = 0; plane < F::kPlanes; ++plane) {
      const auto strip = read<F::kPixels>(plane, 0);
#pragma unroll
      for (int x = 0; x < F::kPixels; ++x) {
        centres_[plane][x] = strip.real(x);
        sums_[plane][x] = F::kIsDeep ? 0 : centres_[plane][x] * kUnit;
        keys_[x] = strip.sample(x) * kEntryBytes + kIntegerFloatBits;
        totals_[x] = 1;
      }
    }
  }

  __device__ void add(const float4 weights, int offset) {
    constexpr int kCount = F::kPixels + kGroup;
    std::array<std::array<float, kCount>, F::kPlanes> values;
    Words<kCount> keys;
#pragma unroll
    for (int plane = 0; plane < F::kPlanes; ++plane) {
      const auto strip = read<kCount>(plane, offset);
#pragma unroll
      for (int x = 0; x < kCount; ++x) {
        keys[x] = __dp4a(strip.words[x / kWordBytes], kEntryBytes << x % kWordBytes * 8,
                         kIntegerFloatBits);
        values[plane][x] = F::kByTable ? __uint_as_float(keys[x]) - kIntegerFloat : strip.real(x);
      }
    }
    const std::array by_distance{weights.x, weights.y, weights.z, weights.w};
#pragma unroll
    for (int tap = 0; tap < kGroup; ++tap) {
      if (by_distance[tap] == 0) continue;
#pragma unroll
      for (int x = 0; x < F::kPixels; ++x) {
        std::array<float, F::kPlanes> neighbour;
#pragma unroll
        for (int plane = 0; plane < F::kPlanes; ++plane) neighbour[plane] = values[plane][x + tap];
        const float weight = closeness_to(x, neighbour, keys[x + tap]) * by_distance[tap];
        totals_[x] += weight;
#pragma unroll
        for (int plane = 0; plane < F::kPlanes; ++plane) {
          const float value = F::kIsDeep ? neighbour[plane] - centres_[plane][x] : neighbour[plane];
          sums_[plane][x] = fmaf(weight, value, sums_[plane][x]);
        }
      }
    }
  }

  __device__ auto results(int plane) const {
    Words<F::kPixels> means;
#pragma unroll
    for (int x = 0; x < F::kPixels; ++x) {
      means[x] = floor_bits(sums_[plane][x] * (1 / kUnit) / totals_[x] +
                            (F::kIsDeep ? centres_[plane][x] + 0.5F : 0.5F));
    }
    return stored_words<Sample>(pass_, means);
  }

 private:
  static constexpr Word kEntryBytes = kWarpSize * sizeof(float);
  /// Of a value in the sums. A key serves as the value, and a power of two changes no rounding.
  static constexpr float kUnit = F::kByTable ? kEntryBytes : 1;

  template <int Count>
  __device__ SampleStrip<Sample, Count> read(int plane, int offset) const {
    using S = SampleStrip<Sample, Count>;
    auto words = load_words<S::kWords, kGroup * sizeof(Sample), Memory::written>(
        own_ + plane * F::tile_bytes(job_.window) + offset);
#pragma unroll
    for (Word& word : words) word = to_values<Sample>(pass_, word);
    return {0, words, 0};
  }

  __device__ float closeness_to(int x, const std::array<float, F::kPlanes>& neighbour,
                                Word key) const {
    if constexpr (F::kByTable) {
      float entry;
      asm("ld.shared.f32 %0, [%1];" : "=f"(entry) : "r"(__usad(key, keys_[x], lanes_table_)));
      return entry;
    } else {
      float difference = fabsf(neighbour[0] - centres_[0][x]);
#pragma unroll
      for (int plane = 1; plane < F::kPlanes; ++plane)
        difference += fabsf(neighbour[plane] - centres_[plane][x]);
      return closeness<Sample>(job_, difference);
    }
  }

  using Row = std::array<float, F::kPixels>;

  const KernelPass& pass_;
  const Job& job_;
  const std::uint8_t* own_;
  Word lanes_table_;  // its address in shared memory
  std::array<Row, F::kPlanes> centres_;
  std::array<Row, F::kPlanes> sums_;
  Row totals_;
  Words<F::kPixels> keys_;  // the centres' places in the table, in the low bits of a float
};

template <typename F>
__global__ void __launch_bounds__(F::kThreads)
    bilateral_kernel(const __grid_constant__ KernelPass pass, const __grid_constant__ Job job,
                     const __grid_constant__ std::array<KernelPass, F::kPlanes> planes) {
  await_earlier_kernels();
  using Sample = typename F::Sample;
  constexpr int kBytes = sizeof(Sample);
  extern __shared__ uint4 shared_memory[];
  auto* table = reinterpret_cast<std::uint8_t*>(shared_memory);
  std::uint8_t* tiles = table + F::kTableBytes;
  const int left = blockIdx.x * F::kWidth;
  const int top = blockIdx.y * F::kHeight;
  if (is_outside_roi(pass, left, top, F::kWidth, F::kHeight)) return;

  constexpr int kFours = kWarpSize / 4;
  for (int i = threadIdx.y * F::kAcross + threadIdx.x; i < F::kTableBytes / 16; i += F::kThreads) {
    const float entry = closeness<Sample>(job, i / kFours);
    reinterpret_cast<float4*>(table)[i] = {entry, entry, entry, entry};
  }
  const auto [radius_x, radius_y] = job.window;
#pragma unroll 1
  for (int plane = 0; plane < F::kPlanes; ++plane) {
    const Tile tile{tiles + plane * F::tile_bytes(job.window),
                    F::kPitch,
                    left * kBytes - F::kHalo,
                    top - radius_y,
                    F::kPitch,
                    F::kHeight + 2 * radius_y};
    load_tile<Sample>(planes[plane], tile, radius_x * kBytes, F::kThreads);
  }

  const int x = threadIdx.x * F::kPixels;
  if (left + x >= pass.format.width) return;
#pragma unroll 1
  for (int y = threadIdx.y; y < min(F::kHeight, pass.format.height - top); y += F::kDown) {
    Means<F> means(pass, job, tiles + (y + radius_y) * F::kPitch + F::kHalo + x * kBytes, table);
#pragma unroll 1
    for (int group = 0; group < job.groups; ++group) {
      means.add(__ldg(&job.taps[group].by_distance), __ldg(&job.taps[group].offset));
    }
#pragma unroll
    for (int plane = 0; plane < F::kPlanes; ++plane) {
      write_strip(planes[plane], (left + x) * kBytes, top + y, means.results(plane));
    }
  }
}

/// Calls visit(group) for each that has a weight, in reading order.
template <typename F, typename Visit>
void for_each_group(const Bilateral& op, Visit visit) {
  const auto [radius_x, radius_y] = op.window;
  for (int y = -radius_y; y <= radius_y; ++y) {
    const float* row = &op.by_distance[(y + radius_y) * op.window.width() + radius_x];
    for (int x = -round_up(radius_x, kGroup); x <= radius_x; x += kGroup) {
      const auto at = [&](int tap) {
        return std::abs(x + tap) <= op.window.radius_x ? row[x + tap] : 0;
      };
      if (at(0) + at(1) + at(2) + at(3) == 0) continue;
      visit(TapGroup{
          {at(0), at(1), at(2), at(3)}, y * F::kPitch + x * int{sizeof(typename F::Sample)}, {}});
    }
  }
}

template <typename F, std::size_t... Plane>
void launch_form(const Bilateral& op, const Launch& with, std::index_sequence<Plane...>) {
  const auto pass_of = [&](std::size_t plane) {
    Pass pass = with.pass;
    pass.source = pass.inputs[plane].plane;
    pass.target = pass.outputs[plane].plane;
    return KernelPass(pass);
  };
  Job job{op.window, op.slope, op.widest_square, 0, with.coefficients<TapGroup>([&] {
            Coefficients words;
            for_each_group<F>(op, [&](const TapGroup& group) {
              const auto more = std::bit_cast<Words<sizeof(group) / kWordBytes>>(group);
              words.insert(words.end(), more.begin(), more.end());
            });
            return words;
          })};
  for_each_group<F>(op, [&](const TapGroup&) { ++job.groups; });
  const PlaneFormat& format = with.pass.format;
  const Grid grid{dim3(ceil_div(format.width, F::kWidth), ceil_div(format.height, F::kHeight)),
                  dim3(F::kAcross, F::kDown),
                  static_cast<std::size_t>(F::kTableBytes + F::kPlanes * F::tile_bytes(op.window))};
  launch_kernel(bilateral_kernel<F>, grid, with, job,
                std::array<KernelPass, F::kPlanes>{pass_of(Plane)...});
}

}  // namespace

template <>
void launch(const Bilateral& op, const Launch& with) {
  with_sample_type(with.pass.format, [&]<typename Sample>(Sample) {
    if (with.pass.inputs.size() == 1)
      return launch_form<Form<Sample, 1>>(op, with, std::index_sequence<0>());
    launch_form<Form<Sample, 3>>(op, with, std::index_sequence<0, 1, 2>());
  });
}

}  // namespace cufilters::cuda
