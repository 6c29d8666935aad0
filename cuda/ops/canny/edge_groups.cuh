// SPDX-License-Identifier: LGPL-2.1-or-later
// The 8-connected groups of a bit plane, by union-find: first within each block's tile, and then
// across the tiles' edges. In a strip of two rows, neighbouring columns that have a pixel always
// touch. So a node is a run of such columns, within a cell of 32.
#pragma once

#include "core/ops/portable/portable.h"
#include "cuda/ops/canny/forest.cuh"
#include "cuda/tiles/bits.cuh"

namespace cufilters::cuda {

class EdgeGroups {
 public:
  static constexpr int kMostRuns = kWordBits / 2;
  // A tile's cells. Each thread has one.
  static constexpr int kAcross = 8;
  static constexpr int kDown = 32;
  static constexpr int kCells = kAcross * kDown;

  struct Cell {
    Word upper;
    Word lower;
    Word strong;  // of both rows
    Node first;

    __device__ Word columns() const { return upper | lower; }

    /// The columns of the run that has this one.
    __device__ Word run_at(int column) const {
      const int start = kWordBits - __clz(~columns() & low_bits(column));
      return columns() & ~(columns() + (Word{1} << start)) & ~low_bits(start);
    }
    __device__ Node node_of(Word run) const {
      return (run & strong) != 0 ? kEdge : first + (__ffs(run) - 1) / 2 * kCells;
    }

    /// Calls visit(run) for each that has one of the `wanted` columns.
    template <typename Visit>
    __device__ void for_each_run(Word wanted, Visit visit) const {
      while (wanted != 0) {
        const Word run = run_at(__ffs(wanted) - 1);
        visit(run);
        wanted &= ~run;
      }
    }

    /// Calls visit(run, node) for each without a strong pixel.
    template <typename Visit>
    __device__ void for_each_weak_run(Visit visit) const {
      for_each_run(columns() & ~strong, [&](Word run) {
        if ((run & strong) == 0) visit(run, node_of(run));
      });
    }
  };

  explicit EdgeGroups(const Launch& with)
      : weak_(with.pass.inputs[0]),
        strong_(with.pass.inputs[1]),
        tiles_(ceil_div(weak_.width, kAcross), ceil_div(weak_.height, 2 * kDown)),
        parents_(with.workspace.between_kernels.reserve<Node>(
            with.allocator, std::size_t{tiles_.x} * tiles_.y * kCells * kMostRuns)) {}

  Grid grid() const { return {tiles_, dim3(kAcross, kDown)}; }
  __device__ Forest<Place::global> forest() const { return {parents_, 1}; }
  __device__ Node first_of_tile() const { return first_of(blockIdx.x, blockIdx.y); }

  static __device__ int x() { return blockIdx.x * kAcross + threadIdx.x; }
  static __device__ int y() { return blockIdx.y * kDown + threadIdx.y; }

  /// The thread's, or one beside it. It is empty outside the plane.
  __device__ Cell cell(int right = 0, int down = 0) const {
    const unsigned column = x() + right;
    const unsigned strip = y() + down;
    const auto word = [&](const PlaneOf<const Word>& plane, unsigned row) {
      return column < plane.width && row < plane.height ? __ldg(&plane.at(column, row)) : 0;
    };
    return {word(weak_, 2 * strip), word(weak_, 2 * strip + 1),
            word(strong_, 2 * strip) | word(strong_, 2 * strip + 1),
            first_of(column / kAcross, strip / kDown) + strip % kDown * kAcross + column % kAcross};
  }

  /// Unites each of the thread's runs with those of its tile that it touches to the left and above.
  __device__ void join_within(const Cell& own, const Forest<Place::shared>& tile) const {
    if (threadIdx.y > 0) join_above(own, cell(0, -1), ~Word{0}, tile);
    join_beside(own, tile);
  }

  /// The same with those of other tiles. A union here waits for memory again and again, so each row
  /// of threads takes one column of the top cells.
  __device__ void join_across() const {
    static_assert(kDown == kWordBits);
    const int to_top = -static_cast<int>(threadIdx.y);
    join_above(cell(0, to_top), cell(0, to_top - 1), Word{1} << threadIdx.y, forest());
    join_beside(cell(), forest());
  }

 private:
  static __device__ Word widened(Word columns) { return columns | columns << 1 | columns >> 1; }

  template <Place P>
  static __device__ void unite(const Cell& own, Word run, const Cell& other, Word touched,
                               const Forest<P>& forest) {
    other.for_each_run(touched,
                       [&](Word theirs) { forest.unite(own.node_of(run), other.node_of(theirs)); });
  }

  /// For the runs that first touch the cell above in one of `columns`.
  template <Place P>
  static __device__ void join_above(const Cell& own, const Cell& above, Word columns,
                                    const Forest<P>& forest) {
    const Word touching = own.upper & widened(above.lower);
    own.for_each_run(touching & columns, [&](Word run) {
      if ((run & touching & -(run & touching) & columns) == 0) return;
      unite(own, run, above, above.lower & widened(run & own.upper), forest);
    });
  }

  template <Place P>
  __device__ void join_beside(const Cell& own, const Forest<P>& forest) const {
    constexpr int kLast = kWordBits - 1;
    const auto neighbour = [&](int right, int down) {
      const bool in_tile = threadIdx.x + right < kAcross && threadIdx.y + down < kDown;
      return in_tile == (P == Place::shared) ? cell(right, down) : Cell{};
    };
    const Cell left = neighbour(-1, 0);
    const Cell above_left = neighbour(-1, -1);
    const Cell above_right = neighbour(1, -1);
    if ((own.columns() & 1) != 0) {
      unite(own, own.run_at(0), left, left.columns() & 1U << kLast, forest);
      unite(own, own.run_at(0), above_left, above_left.lower & own.upper << kLast, forest);
    }
    if (own.upper >> kLast != 0)
      unite(own, own.run_at(kLast), above_right, above_right.lower & 1, forest);
  }

  __device__ Node first_of(unsigned tile_x, unsigned tile_y) const {
    return 1 + (tile_y * tiles_.x + tile_x) * kCells * kMostRuns;
  }

  PlaneOf<const Word> weak_;
  PlaneOf<const Word> strong_;
  dim3 tiles_;
  Node* parents_;
};

}  // namespace cufilters::cuda
