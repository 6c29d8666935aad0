// SPDX-License-Identifier: LGPL-2.1-or-later
// A lane has one group.
#include "core/ops/repack.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "cpu/runtime/kernel.h"

#define HWY_TARGET_INCLUDE "cpu/ops/repack.cpp"
#include <hwy/foreach_target.h>

#include "cpu/rows/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cufilters::cpu::HWY_NAMESPACE {
namespace {

using Word = std::uint32_t;
using Sample = std::uint16_t;
using Lanes = Vector<Word>;
using Samples = hn::Rebind<Sample, Full<Word>>;

template <int Count, typename D>
HWY_INLINE void load_interleaved(D d, const hn::TFromD<D>* from, hn::Vec<D> (&v)[Count]) {
  if constexpr (Count == 1) v[0] = hn::LoadU(d, from);
  if constexpr (Count == 2) hn::LoadInterleaved2(d, from, v[0], v[1]);
  if constexpr (Count == 3) hn::LoadInterleaved3(d, from, v[0], v[1], v[2]);
  if constexpr (Count == 4) hn::LoadInterleaved4(d, from, v[0], v[1], v[2], v[3]);
}

template <int Count, typename D>
HWY_INLINE void store_interleaved(D d, hn::Vec<D> (&v)[Count], hn::TFromD<D>* to) {
  if constexpr (Count == 1) hn::StoreU(v[0], d, to);
  if constexpr (Count == 2) hn::StoreInterleaved2(v[0], v[1], d, to);
  if constexpr (Count == 3) hn::StoreInterleaved3(v[0], v[1], v[2], d, to);
  if constexpr (Count == 4) hn::StoreInterleaved4(v[0], v[1], v[2], v[3], d, to);
}

// Highway interleaves at most four vectors, so an even count of samples goes as pairs.
template <int Count>
HWY_INLINE void store_samples(Lanes (&samples)[Count], Sample* to) {
  if constexpr (Count % 2 == 0) {
    Lanes pairs[Count / 2];
    for (int i = 0; i < Count; i += 2)
      pairs[i / 2] = samples[i] | hn::ShiftLeft<16>(samples[i + 1]);
    store_interleaved(Full<Word>(), pairs, reinterpret_cast<Word*>(to));
  } else {
    hn::Vec<Samples> narrow[Count];
    for (int i = 0; i < Count; ++i) {
      narrow[i] = hn::DemoteTo(Samples(), hn::BitCast(Full<std::int32_t>(), samples[i]));
    }
    store_interleaved(Samples(), narrow, to);
  }
}

template <int Count>
HWY_INLINE void load_samples(const Sample* from, Lanes (&samples)[Count]) {
  if constexpr (Count % 2 == 0) {
    Lanes pairs[Count / 2];
    load_interleaved(Full<Word>(), reinterpret_cast<const Word*>(from), pairs);
    for (int i = 0; i < Count; i += 2) {
      samples[i] = pairs[i / 2];
      samples[i + 1] = hn::ShiftRight<16>(pairs[i / 2]);
    }
  } else {
    hn::Vec<Samples> narrow[Count];
    load_interleaved(Samples(), from, narrow);
    for (int i = 0; i < Count; ++i) samples[i] = hn::PromoteTo(Full<Word>(), narrow[i]);
  }
}

/// One row's words and samples, in whole vectors of groups.
struct Rows {
  Rows(const Packing& packing, int words_in_row, Scratch& scratch)
      : groups(round_up(words_in_row / packing.words, kBlock)),
        words(scratch.take<Word>(groups * packing.words)) {
    for (int plane = 0; plane < packing.plane_count; ++plane) {
      samples[plane] = scratch.take<Sample>(groups * packing.planes[plane].samples);
    }
  }

  int groups;
  Word* words;
  std::array<Sample*, kMaxPlanes> samples{};
};

template <int Row, int Plane = 0>
HWY_INLINE void unpack_planes(Lanes (&words)[kPackings[Row].words], const Rows& rows, int group) {
  constexpr Packing::Plane kPlane = kPackings[Row].planes[Plane];
  Lanes samples[kPlane.samples];
#pragma GCC unroll 6
  for (int i = 0; i < kPlane.samples; ++i) {
    samples[i] = hn::ShiftRightSame(words[kPlane.word_of(i)], kPlane.shift_of(i));
    samples[i] &= splat(kPlane.mask());
    if constexpr (kPlane.step() > 1) samples[i] *= splat(kPlane.step());
  }
  store_samples(samples, rows.samples[Plane] + group * kPlane.samples);
  if constexpr (Plane + 1 < kPackings[Row].plane_count) {
    unpack_planes<Row, Plane + 1>(words, rows, group);
  }
}

template <int Row, int Plane = 0>
HWY_INLINE void pack_planes(const Rows& rows, int group, Lanes (&words)[kPackings[Row].words]) {
  constexpr Packing::Plane kPlane = kPackings[Row].planes[Plane];
  Lanes samples[kPlane.samples];
  load_samples(rows.samples[Plane] + group * kPlane.samples, samples);
#pragma GCC unroll 6
  for (int i = 0; i < kPlane.samples; ++i) {
    Lanes value = samples[i];
    if constexpr (kPlane.step() > 1) {
      value = hn::ShiftRight<kPackedDepth>(value * splat(kPlane.mask()) + splat<Word>(512));
    }
    words[kPlane.word_of(i)] |= hn::ShiftLeftSame(value & splat(kPlane.mask()), kPlane.shift_of(i));
  }
  if constexpr (Plane + 1 < kPackings[Row].plane_count) {
    pack_planes<Row, Plane + 1>(rows, group, words);
  }
}

template <int Row>
void unpack_row(const Pass& pass, int y, const Rows rows) {
  constexpr int kWords = kPackings[Row].words;
  std::memcpy(rows.words, pass.source.row(y), pass.format.row_bytes());
  for (int group = 0; group < rows.groups; group += kLanes<Word>) {
    Lanes words[kWords];
    load_interleaved(Full<Word>(), rows.words + group * kWords, words);
    unpack_planes<Row>(words, rows, group);
  }
  for (int plane = 0; const Output& to : pass.outputs) {
    std::memcpy(to.plane.row(y), rows.samples[plane++], to.format.row_bytes());
  }
}

template <int Row>
void pack_row(const Pass& pass, int y, const Rows rows) {
  constexpr int kWords = kPackings[Row].words;
  for (int plane = 0; const Input& from : pass.inputs) {
    std::memcpy(rows.samples[plane++], from.plane.row(y), from.format.row_bytes());
  }
  for (int group = 0; group < rows.groups; group += kLanes<Word>) {
    Lanes words[kWords];
    for (Lanes& word : words) word = splat<Word>(0);
    pack_planes<Row>(rows, group, words);
    store_interleaved(Full<Word>(), words, rows.words + group * kWords);
  }
  std::memcpy(pass.target.row(y), rows.words, pass.format.row_bytes());
}

void for_each_row(const Packing& packing, const Pass& pass, Driver& driver,
                  void (*convert)(const Pass&, int, Rows)) {
  constexpr int kBand = 32;
  driver.for_each_part(ceil_div(pass.format.height, kBand), [&](int band, Scratch& scratch) {
    const Rows rows(packing, pass.format.width, scratch);
    const int bottom = std::min((band + 1) * kBand, pass.format.height);
    for (int y = band * kBand; y < bottom; ++y) convert(pass, y, rows);
  });
}

void unpack(const Unpack& op, const Pass& pass, Driver& driver) {
  with_packing(op.packing,
               [&](auto row) { for_each_row(*op.packing, pass, driver, unpack_row<row>); });
}

void pack(const Pack& op, const Pass& pass, Driver& driver) {
  with_packing(op.packing,
               [&](auto row) { for_each_row(*op.packing, pass, driver, pack_row<row>); });
}

}  // namespace
}  // namespace cufilters::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
CUFILTERS_DISPATCH(Unpack, unpack)
CUFILTERS_DISPATCH(Pack, pack)
#endif
