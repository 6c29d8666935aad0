// SPDX-License-Identifier: LGPL-2.1-or-later
// Batcher's odd-even merging networks (1968), built at compile time.
#pragma once

#include <array>

namespace cufilters {

/// Sorts `Runs` runs of `RunLength` wires, each of which is sorted already. The compiler drops
/// the minima and maxima that the wanted ranks do not need.
template <int Runs, int RunLength>
class MergeNetwork {
 public:
  static constexpr int kWires = Runs * RunLength;

  /// Leaves the lesser of two values on wire `low`, and the greater on wire `high`.
  struct Exchange {
    int low;
    int high;
  };

  constexpr MergeNetwork() { order_ = merge_runs(0, Runs); }

  constexpr int size() const { return size_; }
  constexpr Exchange operator[](int step) const { return exchanges_[step]; }
  /// The wire that ends up with the value of this rank.
  constexpr int wire_of(int rank) const { return order_.wires[rank]; }

 private:
  /// Wires by rising value.
  struct Order {
    std::array<int, kWires> wires{};
    int size = 0;

    constexpr void append(int wire) { wires[size++] = wire; }

    constexpr Order every_other(int first) const {
      Order some;
      for (int i = first; i < size; i += 2) some.append(wires[i]);
      return some;
    }
  };

  // NOLINTBEGIN(misc-no-recursion): it runs at compile time, and halves its input at each level.
  constexpr Order merge_runs(int first, int count) {
    if (count == 1) {
      Order run;
      for (int i = 0; i < RunLength; ++i) run.append(first * RunLength + i);
      return run;
    }
    const Order early = merge_runs(first, count / 2);
    return merge(early, merge_runs(first + count / 2, count - count / 2));
  }

  constexpr Order merge(const Order& a, const Order& b) {
    if (a.size == 0 || b.size == 0) return a.size == 0 ? b : a;
    Order merged;
    if (a.size == 1 && b.size == 1) {
      append_exchanged(a.wires[0], b.wires[0], merged);
      return merged;
    }
    const Order even = merge(a.every_other(0), b.every_other(0));
    const Order odd = merge(a.every_other(1), b.every_other(1));
    merged.append(even.wires[0]);
    int i = 0;
    for (; i < odd.size && i + 1 < even.size; ++i) {
      append_exchanged(odd.wires[i], even.wires[i + 1], merged);
    }
    if (i < odd.size) merged.append(odd.wires[i]);
    if (i + 1 < even.size) merged.append(even.wires[i + 1]);
    return merged;
  }
  // NOLINTEND(misc-no-recursion)

  constexpr void append_exchanged(int low, int high, Order& order) {
    exchanges_[size_++] = {low, high};
    order.append(low);
    order.append(high);
  }

  std::array<Exchange, kWires*(kWires - 1) / 2> exchanges_{};
  int size_ = 0;
  Order order_;
};

}  // namespace cufilters
