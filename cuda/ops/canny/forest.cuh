// SPDX-License-Identifier: LGPL-2.1-or-later
// Union-find without locks.
#pragma once

#include "cuda/tiles/launch.cuh"

namespace cufilters::cuda {

using Node = Word;
/// Stands for every run that has a strong pixel. It is always a root, and has no entry.
constexpr Node kEdge = 0;

enum class Place { shared, global };

template <Place P>
struct Forest {
  Node* parents;
  Node first;  // whose parent comes first

  __device__ void set_parent(Node node, Node parent) const {
    if constexpr (P == Place::shared) {
      atomicExch(entry(node), parent);
    } else {
      __stwb(entry(node), parent);
    }
  }

  /// Halves the path as it goes. Other threads may do the same: any ancestor is a valid parent.
  __device__ Node root_of(Node node) const {
    Node parent = parent_of(node);
    while (parent != node) {
      const Node grandparent = parent_of(parent);
      if (grandparent != parent) set_parent(node, grandparent);
      node = parent;
      parent = grandparent;
    }
    return node;
  }

  __device__ void unite(Node one, Node other) const {
    while (one != other) {
      const Node child = rank_of(one) > rank_of(other) ? one : other;
      const Node elder = child == one ? other : one;
      const Node parent = atomicCAS(entry(child), child, elder);
      if (parent == child) return;
      one = root_of(parent);
      other = root_of(elder);
    }
  }

 private:
  /// In reading order, a line down the frame would become one chain of as many nodes. In a shuffled
  /// order, trees stay shallow however an edge winds.
  static __device__ Word rank_of(Node node) {
    const Word mixed = node * 0x9E3779B1;
    return (mixed ^ mixed >> 15) * 0x85EBCA6B;
  }

  __device__ Node* entry(Node node) const { return parents + (node - first); }

  /// A stale parent is still an ancestor, or is found out by unite(). So the nodes near a root,
  /// which every thread reads, can come from the multiprocessor's own cache.
  __device__ Node parent_of(Node node) const {
    if (node == kEdge) return kEdge;
    if constexpr (P == Place::shared) {
      return atomicOr(entry(node), 0);
    } else {
      return __ldca(entry(node));
    }
  }
};

}  // namespace cufilters::cuda
