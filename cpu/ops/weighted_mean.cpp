// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/ops/portable/weighted_mean.h"

#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {
namespace {

template <typename Work>
void for_each_sample(const Pass& pass, Driver& driver) {
  driver.for_each_tile(pass, {}, [&](const Tile& tile) {
    // Locals cannot be changed by a store, which lets the compiler use vectors.
    const Work work(pass);
    const int left = tile.left;
    const int right = left + tile.width;
    for (int y = tile.top; y < tile.bottom; ++y) {
      for (int x = left; x < right; ++x) work(x, y);
    }
  });
}

}  // namespace

template <>
void run(const Premultiply& /*op*/, const Pass& pass, Driver& driver) {
  with_product_types(pass.inputs[0].format, pass.outputs[0].format,
                     [&]<typename Sample, typename Product>(Sample, Product) {
                       for_each_sample<Premultiplier<Sample, Product>>(pass, driver);
                     });
}

template <>
void run(const Unpremultiply& /*op*/, const Pass& pass, Driver& driver) {
  with_product_types(pass.inputs[0].format, pass.inputs[1].format,
                     [&]<typename Sample, typename Product>(Sample, Product) {
                       for_each_sample<Unpremultiplier<Sample, Product>>(pass, driver);
                     });
}

template <>
void run(const WideBlur& op, const Pass& pass, Driver& driver) {
  const WideBlurrer blur(op, pass);
  driver.for_each_part(blur.stretches(), [&](int stretch, Scratch& /*scratch*/) {
    for (int x = 0; x < blur.source.width; ++x) blur(x, stretch);
  });
}

}  // namespace cufilters::cpu
