// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/text/kernel_text.h"
#include "filters/common/components.h"
#include "filters/common/weights.h"

namespace cufilters {

struct ConvolveSettings : ComponentChoice {
  static constexpr ElementNames kNames{"cuconvolve", "GstCuConvolve", "Convolution",
                                       "Applies a separable or 2-D kernel of your own"};
  using Taps = std::vector<double>;

  // Each of these three is unset while it has no taps.
  Taps horizontal{};
  Taps vertical{};
  std::vector<Taps> kernel{};    // its rows
  bool kernel_set_last = false;  // decides when both kinds are set
  bool normalize = true;
  double bias = 0;
  Border border = Border::replicate;

  Properties properties() {
    return Properties{
               Property({"horizontal", "Horizontal taps",
                         "A separable kernel's weights from left to right, such as 1 2 1. Their "
                         "count is "
                         "odd, up to 255 (NULL = 1)"},
                        [this](OptionalText text) { read_axis("horizontal", text, horizontal); }),
               Property({"vertical", "Vertical taps",
                         "A separable kernel's weights from top to bottom, such as 1 2 1. Their "
                         "count is "
                         "odd, up to 255 (NULL = 1)"},
                        [this](OptionalText text) { read_axis("vertical", text, vertical); }),
               Property(
                   {"kernel", "Kernel",
                    "A 2-D kernel's weights, row by row, such as 0 -1 0; -1 5 -1; 0 -1 0. Its "
                    "sides "
                    "are odd, up to 31. Of this and the separable kernel, the one set last counts"},
                   [this](OptionalText text) { read_matrix(text); }),
               Property(
                   {"normalize", "Normalize", "Divide by the kernel's sum, unless that is about 0"},
                   normalize),
               Property(
                   {"bias", "Bias",
                    "Add this share of full scale to the result, except to chroma (1 = 255 at 8 "
                    "bits)"},
                   bias, -1, 1)} +
           component_properties(luma_only, filter_alpha) + border_property(border);
  }

  Plan plan(const Format& format) const {
    std::vector<Taps> factors = factors_in_use();
    if (factors.empty()) return copy_plan(format);
    const bool divides = divides_by_sum(factors);
    double gain = 1;
    for (Taps& taps : factors) {
      const double divisor = divides ? sum_of(taps) : 1;
      for (double& tap : taps) tap /= divisor;
      gain *= sum_of(taps);
    }
    if (std::ranges::all_of(factors, is_identity) && bias == 0) return copy_plan(format);
    return plan_components(format, border, [&](const PlaneFormat& plane) -> Op {
      const Offsets offsets = offsets_for(plane, gain, bias);
      if (factors.size() == 2)
        return Separable{{to_weights(factors[0]), to_weights(factors[1])}, offsets};
      const Window window{static_cast<int>(kernel[0].size()) / 2,
                          static_cast<int>(kernel.size()) / 2};
      return Convolve{window, to_weights(factors[0]), offsets};
    });
  }

  const char* caveat(const Format& /*format*/) const {
    // A wide sharpening kernel is as finely balanced, but its sum is 1 or more.
    const auto nearly_cancels = [](const Taps& taps) {
      return balance_of(taps) < 0.05 && std::abs(sum_of(taps)) < 0.5;
    };
    const std::vector<Taps> factors = factors_in_use();
    if (!divides_by_sum(factors) || std::ranges::none_of(factors, nearly_cancels)) return nullptr;
    return "normalize divides by the kernel's sum, which is nearly 0, and so amplifies the picture "
           "many times: if the weights are meant to cancel, set normalize=false";
  }

 private:
  void read_axis(const char* name, OptionalText text, Taps& taps) {
    taps = read_taps(name, text.value_or(""));
    if (!taps.empty()) kernel_set_last = false;
  }

  void read_matrix(OptionalText text) {
    const KernelMatrix matrix = read_kernel("kernel", text.value_or(""));
    kernel.clear();
    for (auto row = matrix.taps.begin(); row != matrix.taps.end(); row += matrix.width) {
      kernel.emplace_back(row, row + matrix.width);
    }
    if (!kernel.empty()) kernel_set_last = true;
  }

  /// The matrix, the two axes, or nothing.
  std::vector<Taps> factors_in_use() const {
    const bool has_axis = !horizontal.empty() || !vertical.empty();
    if (!kernel.empty() && (kernel_set_last || !has_axis)) {
      Taps taps;
      for (const Taps& row : kernel) taps.insert(taps.end(), row.begin(), row.end());
      return {taps};
    }
    if (!has_axis) return {};
    return {horizontal.empty() ? Taps{1} : horizontal, vertical.empty() ? Taps{1} : vertical};
  }

  bool divides_by_sum(const std::vector<Taps>& factors) const {
    double balance = 1;
    for (const Taps& taps : factors) balance *= balance_of(taps);
    return normalize && balance >= 1e-6;
  }

  static double sum_of(const Taps& taps) { return std::accumulate(taps.begin(), taps.end(), 0.0); }

  /// How much of the taps' absolute sum is left in their sum.
  static double balance_of(const Taps& taps) {
    const double absolute = std::accumulate(
        taps.begin(), taps.end(), 0.0, [](double sum, double tap) { return sum + std::abs(tap); });
    return absolute == 0 ? 0 : std::abs(sum_of(taps)) / absolute;
  }

  static bool is_identity(const Taps& taps) {
    for (std::size_t index = 0; index < taps.size(); ++index) {
      if (taps[index] != (index == taps.size() / 2 ? 1 : 0)) return false;
    }
    return true;
  }
};

}  // namespace cufilters
