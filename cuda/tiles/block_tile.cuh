// SPDX-License-Identifier: LGPL-2.1-or-later
// A tile whose shape is known at compile time, with the shared memory that holds it.
#pragma once

#include "cuda/tiles/tile.cuh"

namespace cufilters::cuda {

/// The block's own `Bytes` of `Rows` rows, in a grid of such blocks, and `Radius` pixels around
/// them. Positions are in bytes and rows from its first own sample. A kernel can have only one.
template <typename L, int Bytes, int Rows, int Radius>
class BlockTile {
 public:
  /// All the block's `threads` call this.
  __device__ BlockTile(const KernelPass& pass, int threads) {
    __shared__ uint4 memory[kHeight * kPitch / sizeof(uint4)];
    const Tile tile{reinterpret_cast<std::uint8_t*>(memory),
                    kPitch,
                    left() - kHalo,
                    top() - Radius,
                    kPitch,
                    kHeight};
    load_tile<typename L::Sample>(pass, tile, kReach, threads);
    own_ = tile.data + Radius * kPitch + kHalo;
  }

  __device__ int left() const { return blockIdx.x * Bytes; }
  __device__ int top() const { return blockIdx.y * Rows; }

  __device__ bool in_plane(const KernelPass& pass, int x, int y) const {
    return left() + x < pass.row_bytes && top() + y < pass.format.height;
  }

  /// Stored samples. Up to 16 bytes beside the block's own can be read, even if not loaded.
  template <int Count, int AccessBytes>
  __device__ Words<Count> read(int x, int y) const {
    return load_words<Count, AccessBytes, Memory::written>(own_ + y * kPitch + x);
  }

  /// As it is stored. Here `x` counts samples.
  __device__ typename L::Sample& sample(int x, int y) const {
    return reinterpret_cast<typename L::Sample*>(own_ + y * kPitch)[x];
  }

  template <std::size_t Count>
  __device__ void overwrite(int x, int y, const std::array<Word, Count>& words) const {
    store_words<Count, kWidestAccess<Count>>(own_ + y * kPitch + x, words);
  }

 private:
  static constexpr int kReach = Radius * L::kPixelBytes;
  static constexpr int kHalo = round_up(kReach, kTileAlignment);
  static constexpr int kPitch = Bytes + 2 * kHalo;
  static constexpr int kHeight = Rows + 2 * Radius;

  std::uint8_t* own_;
};

}  // namespace cufilters::cuda
