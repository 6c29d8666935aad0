// SPDX-License-Identifier: LGPL-2.1-or-later
// Plain loops, which the compiler turns into each instruction set's vectors.
#include "core/ops/working_planes.h"

#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/working_planes.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

#include "core/ops/portable/working_planes-inl.h"

/// Calls work(y, scratch).
template <typename Work>
void for_each_row(Driver& driver, const PlaneFormat& format, const Work& work) {
  constexpr int kLeastSamples = 1 << 17;
  const int band = ceil_div(kLeastSamples, format.width);
  driver.for_each_part(ceil_div(format.height, band), [&](int part, Scratch& scratch) {
    for (int y = part * band; y < std::min((part + 1) * band, format.height); ++y) {
      scratch.release_all();
      work(y, scratch);
    }
  });
}

void widen_row(const Input& input, int y, std::uint16_t* __restrict values) {
  const PlaneFormat format = input.format;
  const std::uint8_t* row = input.plane.row(y);
  with_sample_type(format, [&]<typename Sample>(Sample) {
    for (int x = 0; x < format.width; ++x) {
      values[x] = widened(load_lanes<Sample>(row + x * sizeof(Sample)), format.depth, format.shift);
    }
  });
}

void widen(const Widen& /*op*/, const Pass& pass, Driver& driver) {
  for (std::size_t index = 0; index < pass.inputs.size(); ++index) {
    for_each_row(driver, pass.inputs[index].format, [&](int y, Scratch&) {
      widen_row(pass.inputs[index], y, pass.outputs[index].values<std::uint16_t>(y));
    });
  }
}

void convert_to_opponent(const ToOpponent& /*op*/, const Pass& pass, Driver& driver) {
  const int width = pass.format.width;
  for_each_row(driver, pass.format, [&](int y, Scratch&) {
    const auto widened_row = [&](int index) {
      auto* row = pass.outputs[index].values<std::uint16_t>(y);
      widen_row(pass.inputs[index], y, row);
      return row;
    };
    const std::array rows{widened_row(0), widened_row(1), widened_row(2)};
    for (int x = 0; x < width; ++x) {
      const Colour colour = to_opponent({rows[0][x], rows[1][x], rows[2][x]});
      for (int index = 0; index < 3; ++index) rows[index][x] = colour[index];
    }
  });
}

void convert_from_opponent(const FromOpponent& /*op*/, const Pass& pass, Driver& driver) {
  const int width = pass.format.width;
  for_each_row(driver, pass.format, [&](int y, Scratch& scratch) {
    auto* __restrict rgb = scratch.take_stale<std::uint16_t>(3 * width);
    auto* __restrict results = scratch.take_stale<int>(3 * width);
    std::array<const std::uint16_t*, 3> opponent{};
    for (int index = 0; index < 3; ++index) {
      widen_row(pass.inputs[index], y, rgb + index * width);
      opponent[index] = pass.inputs[3 + index].values<std::uint16_t>(y);
    }
    for (int x = 0; x < width; ++x) {
      const Colour colour = from_opponent({rgb[x], rgb[width + x], rgb[2 * width + x]},
                                          {opponent[0][x], opponent[1][x], opponent[2][x]});
      for (int index = 0; index < 3; ++index) results[index * width + x] = colour[index];
    }
    for (int index = 0; index < 3; ++index) {
      const Output& output = pass.outputs[index];
      store_narrowed(results + index * width, width, output.format, output.plane.row(y));
    }
  });
}

void halve(const Halve& /*op*/, const Pass& pass, Driver& driver) {
  for (std::size_t index = 0; index < pass.inputs.size(); ++index) {
    const WorkingPlane source(pass.inputs[index]);
    const PlaneOf<std::uint16_t> target(pass.outputs[index]);
    for_each_row(driver, pass.outputs[index].format, [&](int y, Scratch& scratch) {
      const auto row = [&](int down) { return source.row(source.nearest_y(2 * y + down)); };
      const std::array rows{row(-1), row(0), row(1), row(2)};
      const int width = source.width;
      int* sums = scratch.take_stale<int>(width + 3) + 1;
      for (int x = 0; x < width; ++x) {
        sums[x] = halving_sum(rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
      }
      sums[-1] = sums[0];
      sums[width] = sums[width + 1] = sums[width - 1];
      std::uint16_t* halved = target.row(y);
      for (int x = 0; x < target.width; ++x) {
        const int* around = sums + 2 * x;
        halved[x] =
            rounded_shift(halving_sum(around[-1], around[0], around[1], around[2]), kHalvingBits);
      }
    });
  }
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Widen, widen)
CUFILTERS_DISPATCH(ToOpponent, convert_to_opponent)
CUFILTERS_DISPATCH(FromOpponent, convert_from_opponent)
CUFILTERS_DISPATCH(Halve, halve)
#endif
