// SPDX-License-Identifier: LGPL-2.1-or-later
// Running sums along a row of interleaved channels, a vector at a time.

#include <array>
#include <bit>
#include <cstdint>

#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {

/// Takes a row's vectors in turn, and gives for each sample the sum of its channel up to there,
/// modulo 2^32. A copy of a new one starts another row.
class RunningSum {
 public:
  using Values = Vector<std::uint32_t>;

#if HWY_TARGET == HWY_SCALAR

  explicit RunningSum(int channels) : channels_(channels) {
    sums_.fill(hn::Zero(Tag()));
  }

  HWY_INLINE Values add(Values values) {
    if (++channel_ == channels_) channel_ = 0;
    return sums_[channel_] += values;
  }

 private:
  using Tag = Full<std::uint32_t>;

  int channels_;
  int channel_ = 0;
  std::array<Values, kMaxChannels> sums_;

#else

  explicit RunningSum(int channels) : last_sums_(hn::Zero(Tag())) {
    std::array<std::int32_t, kSize> lanes{};
    for (int step = 0; step < kSteps; ++step) {
      const int distance = channels << step;
      for (int i = 0; i < kSize; ++i) lanes[i] = i < distance ? 0 : i - distance;
      earlier_[step] = hn::SetTableIndices(Tag(), lanes.data());
      has_earlier_[step] = hn::Not(hn::FirstN(Tag(), distance));
    }
    for (int i = 0; i < kSize; ++i) lanes[i] = kSize - channels + i % channels;
    carried_ = hn::SetTableIndices(Tag(), lanes.data());
  }

  HWY_INLINE Values add(Values values) {
    // Each step doubles the samples that a lane has summed (Hillis and Steele, 1986).
    for (int step = 0; step < kSteps; ++step) {
      values +=
          hn::IfThenElseZero(has_earlier_[step], hn::TableLookupLanes(values, earlier_[step]));
    }
    last_sums_ = values + hn::TableLookupLanes(last_sums_, carried_);
    return last_sums_;
  }

 private:
  using Tag = Full<std::uint32_t>;
  using Indices = decltype(hn::SetTableIndices(Tag(), static_cast<std::int32_t*>(nullptr)));
  static constexpr int kSize = kLanes<std::uint32_t>;
  static constexpr int kSteps = std::countr_zero(unsigned{kSize});
  static_assert(kSize >= kMaxChannels);

  std::array<Indices, kSteps> earlier_;
  std::array<hn::Mask<Tag>, kSteps> has_earlier_;
  Indices carried_;  // each channel's last lane in the vector before
  Values last_sums_;

#endif
};

}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
