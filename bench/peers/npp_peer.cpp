// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/peers/npp_peer.h"

#include <nppi_arithmetic_and_logical_operations.h>
#include <nppi_filtering_functions.h>
#include <nppi_threshold_and_compare_operations.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "bench/checks.h"
#include "bench/markdown.h"
#include "cuda/runtime/context.h"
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

/// The weights of a square kernel, from the last to the first, as NPP takes them.
test::Taps weights_of(const test::Settings& settings) {
  test::Taps weights;
  if (const auto* laplacian = std::get_if<LaplacianSettings>(&settings)) {
    const auto [g, d] = test::laplacian_taps(*laplacian);
    for (std::size_t y = 0; y < g.size(); ++y) {
      for (std::size_t x = 0; x < g.size(); ++x)
        weights.push_back(laplacian->drawing.scale * (d[x] * g[y] + g[x] * d[y]));
    }
    return weights;
  }
  for (const test::Taps& row : std::get<ConvolveSettings>(settings).kernel) {
    weights.insert(weights.end(), row.begin(), row.end());
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  std::ranges::reverse(weights);
  return weights;
}

/// Where NPP defines a filter a little otherwise, its picture can only resemble ours.
enum class Likeness {
  everywhere,
  mostly,           // in nine samples of ten
  black_and_white,  // in all but half as many samples as the rarer of the two has
};

/// How a route's result differs in form from ours.
struct Form {
  int margin = 0;            // of pixels that it leaves out; the rest starts at the target's corner
  bool is_wide = false;      // 16 bits for each of our bytes, not yet saturated
  bool is_positive = false;  // only the part of a signed response that we draw above mid-gray
  Likeness likeness = Likeness::everywhere;
};

struct Route {
  const char* name;
  GpuWork work;
  Form form{};
};

int sample_at(const test::Bytes& bytes, std::size_t index, bool is_wide) {
  return is_wide ? bytes[2 * index] | bytes[2 * index + 1] << 8 : bytes[index];
}

/// The share of samples beyond the tolerance that peer_protocol.py gives the other peers.
double stray_share(const test::Bytes& theirs, Form form, const test::Bytes& ours,
                   const PlaneFormat& plane) {
  const bool is_deep = plane.sample_bytes() == 2;
  const int corner = form.margin * (plane.row_samples() + plane.channels);
  const int zero = form.is_positive ? plane.mid_value() : 0;
  double strays = 0;
  for (int y = 0; y < plane.height - 2 * form.margin; ++y) {
    for (int x = 0; x < (plane.width - 2 * form.margin) * plane.channels; ++x) {
      const int index = y * plane.row_samples() + x;
      const int expected = std::max(sample_at(ours, corner + index, is_deep), zero);
      const int actual =
          std::min(zero + sample_at(theirs, index, is_deep || form.is_wide), plane.max_value());
      if (std::abs(actual - expected) > 0.01 * (1 << plane.depth)) ++strays;
    }
  }
  return strays / plane.height / plane.row_samples();
}

double allowed_stray_share(Likeness likeness, const test::Bytes& ours) {
  if (likeness == Likeness::everywhere) return 0;
  if (likeness == Likeness::mostly) return 0.1;
  const double black =
      static_cast<double>(std::ranges::count(ours, 0)) / static_cast<double>(ours.size());
  return std::min(black, 1 - black) / 2;
}

test::Taps box_taps(int radius) {
  test::Taps taps(2 * radius + 1, 1.0 / (2 * radius + 1));
  return taps;
}

/// A box's, or a Gaussian's.
test::Taps separable_taps_of(const test::Settings& settings) {
  const auto* box = std::get_if<BoxBlurSettings>(&settings);
  if (box == nullptr) return test::gaussian_taps(std::get<BlurSettings>(settings).sigma);
  return box_taps(box->radius);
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

  Route prepare(NppRoute route, const test::Settings& settings) {
    switch (route) {
      case NppRoute::median:
        return {"NPP FilterMedian",
                median(std::get<MedianSettings>(settings).radius),
                {.margin = std::get<MedianSettings>(settings).radius}};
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
                row_then_column(separable_taps_of(settings))};
      case NppRoute::sobel_border:
        return {"NPP GradientVectorSobelBorder", sobel_border(), {.is_wide = true}};
      case NppRoute::filter_border:
        return {"NPP FilterBorder32f",
                filter_border(weights_of(settings)),
                {.is_positive = std::holds_alternative<LaplacianSettings>(settings)}};
      case NppRoute::bilateral_gauss_border:
        return {"NPP FilterBilateralGaussBorder",
                bilateral_gauss_border(std::get<BilateralSettings>(settings)),
                {.likeness = Likeness::mostly}};
      case NppRoute::canny_border:
        return {"NPP FilterCannyBorder",
                canny_border(std::get<CannySettings>(settings)),
                {.likeness = Likeness::black_and_white}};
      case NppRoute::threshold_adaptive_box_border:
        return {"NPP FilterThresholdAdaptiveBoxBorder",
                threshold_adaptive_box_border(std::get<ThresholdSettings>(settings)),
                {.likeness = Likeness::black_and_white}};
      case NppRoute::row_then_column_then_compare:
        return {"NPP FilterRowBorder32f, Column, SubC, Compare",
                row_then_column_then_compare(std::get<ThresholdSettings>(settings)),
                {.likeness = Likeness::black_and_white}};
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
    cuda::check(cudaStreamSynchronize(timer_.stream()), "upload taps");
    return {reinterpret_cast<const Npp32f*>(data), static_cast<int>(taps.size())};
  }

  GpuWork median(int radius) {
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
  GpuWork median(int radius, auto get_buffer_size, auto filter) {
    const Mask mask(radius);
    const NppiSize inside{size_.width - 2 * radius, size_.height - 2 * radius};
    const int corner = radius * (step_ + plane_.pixel_bytes());
    Npp32u bytes = 0;
    check(get_buffer_size(inside, mask.size, &bytes, context_));
    std::uint8_t* buffer = scratch(bytes);
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(filter(reinterpret_cast<const Sample*>(source + corner), step_,
                   reinterpret_cast<Sample*>(target), step_, inside, mask.size, mask.anchor, buffer,
                   context_));
    });
  }

  GpuWork median_border(int radius) {
    const Mask mask(radius);
    Npp32u bytes = 0;
    check(nppiFilterMedianBorderGetBufferSize_8u_C1R_Ctx(size_, mask.size, &bytes, kBorder,
                                                         context_));
    std::uint8_t* buffer = scratch(bytes);
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterMedianBorder_8u_C1R_Ctx(source, step_, size_, kOrigin, target, step_, size_,
                                              mask.size, mask.anchor, buffer, kBorder, context_));
    });
  }

  GpuWork box_border(int radius) {
    const Mask mask(radius);
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterBoxBorder_8u_C1R_Ctx(source, step_, size_, kOrigin, target, step_, size_,
                                           mask.size, mask.anchor, kBorder, context_));
    });
  }

  GpuWork box_border_advanced(int radius) {
    const Mask mask(radius);
    int bytes = 0;
    check(nppiFilterBoxBorderAdvancedGetDeviceBufferSize(size_, 1, &bytes));
    std::uint8_t* buffer = scratch(bytes);
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterBoxBorderAdvanced_8u_C1R_Ctx(source, step_, size_, kOrigin, target, step_,
                                                   size_, mask.size, mask.anchor, kBorder, buffer,
                                                   context_));
    });
  }

  GpuWork gauss_advanced_border(double sigma) {
    const DeviceTaps taps = upload(test::gaussian_taps(sigma));
    const auto filter = plane_.channels == 4 ? nppiFilterGaussAdvancedBorder_8u_C4R_Ctx
                                             : nppiFilterGaussAdvancedBorder_8u_C1R_Ctx;
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(filter(source, step_, size_, kOrigin, target, step_, size_, taps.count, taps.data,
                   kBorder, context_));
    });
  }

  GpuWork row_then_column(const test::Taps& exact) {
    const DeviceTaps taps = upload(exact);
    std::uint8_t* rows = scratch(static_cast<std::size_t>(step_) * size_.height);
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterRowBorder32f_8u_C1R_Ctx(source, step_, size_, kOrigin, rows, step_, size_,
                                              taps.data, taps.count, taps.count / 2, kBorder,
                                              context_));
      check(nppiFilterColumnBorder32f_8u_C1R_Ctx(rows, step_, size_, kOrigin, target, step_, size_,
                                                 taps.data, taps.count, taps.count / 2, kBorder,
                                                 context_));
    });
  }

  /// NPP writes the magnitude in 16 bits.
  GpuWork sobel_border() {
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(
          source, step_, size_, kOrigin, nullptr, 0, nullptr, 0, reinterpret_cast<Npp16s*>(target),
          2 * step_, nullptr, 0, size_, NPP_MASK_SIZE_3_X_3, nppiNormL2, kBorder, context_));
    });
  }

  GpuWork filter_border(const test::Taps& weights) {
    const Mask mask(static_cast<int>(std::sqrt(weights.size())) / 2);
    const DeviceTaps kernel = upload(weights);
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterBorder32f_8u_C1R_Ctx(source, step_, size_, kOrigin, target, step_, size_,
                                           kernel.data, mask.size, mask.anchor, kBorder, context_));
    });
  }

  GpuWork bilateral_gauss_border(const BilateralSettings& settings) {
    if (plane_.depth > 8) {
      return bilateral<Npp16u>(settings, nppiFilterBilateralGaussBorder_16u_C1R_Ctx);
    }
    return bilateral<Npp8u>(settings, nppiFilterBilateralGaussBorder_8u_C1R_Ctx);
  }

  /// NPP takes the squares of the sigmas, and documents a square window where ours is a disc.
  template <typename Sample>
  GpuWork bilateral(const BilateralSettings& settings, auto filter) {
    const auto value = static_cast<Npp32f>(std::pow(settings.sigma_color * plane_.max_value(), 2));
    const auto position = static_cast<Npp32f>(std::pow(settings.sigma, 2));
    const int radius = settings.radius;
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(filter(reinterpret_cast<const Sample*>(source), step_, size_, kOrigin,
                   reinterpret_cast<Sample*>(target), step_, size_, radius, 1, value, position,
                   kBorder, context_));
    });
  }

  Npp16s code_value(double share) const {
    return static_cast<Npp16s>(std::lround(share * plane_.max_value()));
  }

  /// NPP keeps a weak pixel by its neighbours alone, and does not follow an edge.
  GpuWork canny_border(const CannySettings& settings) {
    int bytes = 0;
    check(nppiFilterCannyBorderGetBufferSize(size_, &bytes));
    std::uint8_t* buffer = scratch(bytes);
    const Npp16s low = code_value(settings.low);
    const Npp16s high = code_value(settings.high);
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterCannyBorder_8u_C1R_Ctx(source, step_, size_, kOrigin, target, step_, size_,
                                             NPP_FILTER_SOBEL, NPP_MASK_SIZE_3_X_3, low, high,
                                             nppiNormL2, kBorder, buffer, context_));
    });
  }

  GpuWork threshold_adaptive_box_border(const ThresholdSettings& settings) {
    const Mask mask(settings.radius);
    // The half makes up for a mean that is not rounded.
    const Npp32f delta = static_cast<Npp32f>(code_value(settings.offset)) - 0.5F;
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      check(nppiFilterThresholdAdaptiveBoxBorder_8u_C1R_Ctx(source, step_, size_, kOrigin, target,
                                                            step_, size_, mask.size, delta, 255, 0,
                                                            kBorder, context_));
    });
  }

  GpuWork row_then_column_then_compare(const ThresholdSettings& settings) {
    const GpuWork box = row_then_column(box_taps(settings.radius));
    std::uint8_t* levels = scratch(static_cast<std::size_t>(step_) * size_.height);
    const auto offset = static_cast<Npp8u>(code_value(settings.offset));
    return GpuWork([=, this](const std::uint8_t* source, std::uint8_t* target) {
      box(source, levels);
      check(nppiSubC_8u_C1IRSfs_Ctx(offset, levels, step_, size_, 0, context_));
      check(nppiCompare_8u_C1R_Ctx(source, step_, levels, step_, target, step_, size_,
                                   NPP_CMP_GREATER, context_));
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

std::optional<PeerTime> time_npp(const Row& row, const Input& input, Device& device,
                                 GpuTimer& timer) {
  const PlaneFormat plane = test::to_core_format(input.info).planes[0];
  const test::Bytes ours = filter_on_cpu(row, input);
  Routes routes(plane, device, timer);
  std::optional<PeerTime> best;
  for (const NppRoute choice : row.npp) {
    const auto [name, work, form] = routes.prepare(choice, row.settings);
    const test::Bytes theirs = timer.result_of(work, (form.is_wide ? 2 : 1) * ours.size());
    const double strays = stray_share(theirs, form, ours, plane);
    const std::string note = strays > 0 ? " (" + fixed(100 * strays, 2) + "% differs)" : "";
    const PeerTime timed{name + note, timer.time(work)};
    if (strays > allowed_stray_share(form.likeness, ours)) {
      std::cerr << row.name() << ": " << timed.route << " takes " << time_text(timed.time)
                << " µs, but does not give our picture\n";
      continue;
    }
    if (!best || timed.time < best->time) best = timed;
  }
  return best;
}

}  // namespace cufilters::bench
