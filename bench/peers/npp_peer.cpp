// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/peers/npp_peer.h"

#include <nppi_filtering_functions.h>

#include <cmath>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "cuda/runtime.h"
#include "tests/reference/laplacian.h"
#include "tests/reference/linear.h"

namespace cufilters::bench {
namespace {

constexpr NppiPoint kOrigin{0, 0};
constexpr NppiBorderType kBorder = NPP_BORDER_REPLICATE;

void check(NppStatus status) {
  if (status < NPP_SUCCESS) throw std::runtime_error("NPP error " + std::to_string(status));
}

NppStreamContext context_of(cudaStream_t stream) {
  cudaDeviceProp gpu{};
  cuda::check(cudaGetDeviceProperties(&gpu, 0), "describe the GPU");
  NppStreamContext context{.hStream = stream,
                           .nCudaDeviceId = 0,
                           .nMultiProcessorCount = gpu.multiProcessorCount,
                           .nMaxThreadsPerMultiProcessor = gpu.maxThreadsPerMultiProcessor,
                           .nMaxThreadsPerBlock = gpu.maxThreadsPerBlock,
                           .nSharedMemPerBlock = gpu.sharedMemPerBlock,
                           .nCudaDevAttrComputeCapabilityMajor = gpu.major,
                           .nCudaDevAttrComputeCapabilityMinor = gpu.minor};
  cuda::check(cudaStreamGetFlags(stream, &context.nStreamFlags), "describe a stream");
  return context;
}

struct Mask {
  explicit Mask(int radius) : size{2 * radius + 1, 2 * radius + 1}, anchor{radius, radius} {}

  NppiSize size;
  NppiPoint anchor;
};

/// The weights of a square kernel, row by row.
test::Taps weights_of(const test::Settings& settings) {
  test::Taps weights;
  if (const auto* laplacian = std::get_if<LaplacianSettings>(&settings)) {
    const auto [g, d] = test::laplacian_taps(*laplacian);
    for (std::size_t y = 0; y < g.size(); ++y) {
      for (std::size_t x = 0; x < g.size(); ++x) weights.push_back(d[x] * g[y] + g[x] * d[y]);
    }
    return weights;
  }
  for (const test::Taps& row : std::get<test::Convolution>(settings).kernel) {
    weights.insert(weights.end(), row.begin(), row.end());
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

/// Each route takes its scratch memory and coefficients before the timing starts.
class Routes {
 public:
  Routes(const PlaneFormat& plane, Device& device, GpuTimer& timer)
      : plane_(plane),
        size_{plane.width, plane.height},
        step_(plane.row_bytes()),
        device_(device),
        timer_(timer),
        context_(context_of(timer.stream())) {}

  PeerTime time(NppRoute route, const test::Settings& settings) {
    switch (route) {
      case NppRoute::median:
        return {"NPP FilterMedian", median(std::get<MedianSettings>(settings).radius)};
      case NppRoute::median_border:
        return {"NPP FilterMedianBorder", median_border(std::get<MedianSettings>(settings).radius)};
      case NppRoute::box_border:
        return {"NPP FilterBoxBorder", box_border(std::get<BoxBlurSettings>(settings).radius)};
      case NppRoute::box_border_advanced:
        return {"NPP FilterBoxBorderAdvanced",
                box_border_advanced(std::get<BoxBlurSettings>(settings).radius)};
      case NppRoute::gauss_advanced_border:
        return {"NPP FilterGaussAdvancedBorder",
                gauss_advanced_border(std::get<BlurSettings>(settings).sigma)};
      case NppRoute::row_then_column:
        return {"NPP FilterRowBorder32f, then Column",
                row_then_column(std::get<BlurSettings>(settings).sigma)};
      case NppRoute::sobel_border:
        return {"NPP GradientVectorSobelBorder", sobel_border()};
      case NppRoute::filter_border:
        return {"NPP FilterBorder32f", filter_border(weights_of(settings))};
    }
    throw std::logic_error("NPP has no such route");
  }

 private:
  struct DeviceTaps {
    const Npp32f* data;
    int count;
  };

  std::uint8_t* scratch(std::size_t bytes) {
    return bytes == 0 ? nullptr : scratch_.emplace_back(device_.allocate(bytes)).get();
  }

  DeviceTaps upload(const test::Taps& exact) {
    const std::vector<Npp32f> taps(exact.begin(), exact.end());
    const std::size_t bytes = taps.size() * sizeof(Npp32f);
    std::uint8_t* data = scratch(bytes);
    cuda::check(cudaMemcpyAsync(data, taps.data(), bytes, cudaMemcpyHostToDevice, timer_.stream()),
                "upload taps");
    return {reinterpret_cast<const Npp32f*>(data), static_cast<int>(taps.size())};
  }

  Microseconds median(int radius) {
    if (plane_.channels == 4) {
      return median<Npp8u>(radius, nppiFilterMedianGetBufferSize_8u_C4R_Ctx,
                           nppiFilterMedian_8u_C4R_Ctx);
    }
    if (plane_.depth > 8) {
      return median<Npp16u>(radius, nppiFilterMedianGetBufferSize_16u_C1R_Ctx,
                            nppiFilterMedian_16u_C1R_Ctx);
    }
    return median<Npp8u>(radius, nppiFilterMedianGetBufferSize_8u_C1R_Ctx,
                         nppiFilterMedian_8u_C1R_Ctx);
  }

  /// This route knows no border, so it is spared the pixels whose window leaves the frame.
  template <typename Sample>
  Microseconds median(int radius, auto get_buffer_size, auto filter) {
    const Mask mask(radius);
    const NppiSize inside{size_.width - 2 * radius, size_.height - 2 * radius};
    const int corner = radius * (step_ + plane_.pixel_bytes());
    Npp32u bytes = 0;
    check(get_buffer_size(inside, mask.size, &bytes, context_));
    std::uint8_t* buffer = scratch(bytes);
    return timer_.time([&](const std::uint8_t* source, std::uint8_t* target) {
      check(filter(reinterpret_cast<const Sample*>(source + corner), step_,
                   reinterpret_cast<Sample*>(target), step_, inside, mask.size, mask.anchor, buffer,
                   context_));
    });
  }

  Microseconds median_border(int radius) {
    const Mask mask(radius);
    Npp32u bytes = 0;
    check(nppiFilterMedianBorderGetBufferSize_8u_C1R_Ctx(size_, mask.size, &bytes, kBorder,
                                                         context_));
    std::uint8_t* buffer = scratch(bytes);
    return timer_.time([&](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterMedianBorder_8u_C1R_Ctx(source, step_, size_, kOrigin, target, step_, size_,
                                              mask.size, mask.anchor, buffer, kBorder, context_));
    });
  }

  Microseconds box_border(int radius) {
    const Mask mask(radius);
    return timer_.time([&](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterBoxBorder_8u_C1R_Ctx(source, step_, size_, kOrigin, target, step_, size_,
                                           mask.size, mask.anchor, kBorder, context_));
    });
  }

  Microseconds box_border_advanced(int radius) {
    const Mask mask(radius);
    int bytes = 0;
    check(nppiFilterBoxBorderAdvancedGetDeviceBufferSize(size_, 1, &bytes));
    std::uint8_t* buffer = scratch(bytes);
    return timer_.time([&](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterBoxBorderAdvanced_8u_C1R_Ctx(source, step_, size_, kOrigin, target, step_,
                                                   size_, mask.size, mask.anchor, kBorder, buffer,
                                                   context_));
    });
  }

  Microseconds gauss_advanced_border(double sigma) {
    const DeviceTaps taps = upload(test::gaussian_taps(sigma));
    const auto filter = plane_.channels == 4 ? nppiFilterGaussAdvancedBorder_8u_C4R_Ctx
                                             : nppiFilterGaussAdvancedBorder_8u_C1R_Ctx;
    return timer_.time([&](const std::uint8_t* source, std::uint8_t* target) {
      check(filter(source, step_, size_, kOrigin, target, step_, size_, taps.count, taps.data,
                   kBorder, context_));
    });
  }

  Microseconds row_then_column(double sigma) {
    const DeviceTaps taps = upload(test::gaussian_taps(sigma));
    std::uint8_t* rows = scratch(static_cast<std::size_t>(step_) * size_.height);
    return timer_.time([&](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterRowBorder32f_8u_C1R_Ctx(source, step_, size_, kOrigin, rows, step_, size_,
                                              taps.data, taps.count, taps.count / 2, kBorder,
                                              context_));
      check(nppiFilterColumnBorder32f_8u_C1R_Ctx(rows, step_, size_, kOrigin, target, step_, size_,
                                                 taps.data, taps.count, taps.count / 2, kBorder,
                                                 context_));
    });
  }

  /// NPP writes the magnitude in 16 bits.
  Microseconds sobel_border() {
    return timer_.time([&](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(
          source, step_, size_, kOrigin, nullptr, 0, nullptr, 0, reinterpret_cast<Npp16s*>(target),
          2 * step_, nullptr, 0, size_, NPP_MASK_SIZE_3_X_3, nppiNormL2, kBorder, context_));
    });
  }

  Microseconds filter_border(const test::Taps& weights) {
    const Mask mask(static_cast<int>(std::sqrt(weights.size())) / 2);
    const DeviceTaps kernel = upload(weights);
    return timer_.time([&](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterBorder32f_8u_C1R_Ctx(source, step_, size_, kOrigin, target, step_, size_,
                                           kernel.data, mask.size, mask.anchor, kBorder, context_));
    });
  }

  PlaneFormat plane_;
  NppiSize size_;
  int step_;
  Device& device_;
  GpuTimer& timer_;
  NppStreamContext context_;
  std::vector<Allocation> scratch_;
};

}  // namespace

std::optional<PeerTime> time_npp(const Row& row, const test::VideoInfo& info, Device& device,
                                 GpuTimer& timer) {
  Routes routes(test::to_core_format(info).planes[0], device, timer);
  std::optional<PeerTime> best;
  for (const NppRoute route : row.npp) {
    const PeerTime timed = routes.time(route, row.settings);
    if (!best || timed.time < best->time) best = timed;
  }
  return best;
}

}  // namespace cufilters::bench
