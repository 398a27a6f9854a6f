#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <thigmo/core/bounds.hpp>
#include <vector>

namespace thigmo::detail {

/// A dynamic tree of bounding boxes, of any sizes. It is kept balanced, so an edit takes
/// logarithmic time, and it reuses the nodes that were freed.
template <Vector V>
class BoxTree {
 public:
  using Real = Scalar<V>;
  static constexpr std::uint32_t none = ~0U;

  [[nodiscard]] bool empty() const { return root_ == none; }

  /// Returns the leaf, by which to erase it.
  std::uint32_t insert(const Bounds<V>& box, std::uint32_t value) {
    const std::uint32_t leaf = make({.box = box, .children = {value, none}});
    if (empty()) return root_ = leaf;
    std::uint32_t sibling = root_;
    while (nodes_[sibling].height > 0) {
      const auto [one, other] = nodes_[sibling].children;
      sibling = cost_of_joining(one, box) <= cost_of_joining(other, box) ? one : other;
    }
    const std::uint32_t fork = make({});
    put_in_place_of(sibling, fork);
    adopt(fork, 0, sibling);
    adopt(fork, 1, leaf);
    mend_from(fork);
    return leaf;
  }

  void erase(std::uint32_t leaf) {
    const std::uint32_t fork = nodes_[leaf].parent;
    if (fork == none) {
      root_ = none;
    } else {
      put_in_place_of(fork, nodes_[fork].children[1 - side_of(leaf)]);
      mend_from(nodes_[fork].parent);
      release(fork);
    }
    release(leaf);
  }

  /// Calls `visit(value)` for each leaf whose `distance_to(box)` is within `reach`, the nearer
  /// first. The visit may shorten `reach`.
  template <class DistanceTo, class Visit>
  THIGMO_INLINE void for_each(DistanceTo&& distance_to, const Real& reach, Visit&& visit) const {
    struct Branch {
      std::uint32_t node;
      Real distance;
    };
    if (empty()) return;
    std::array<Branch, 72> stack;  // the height that 2^32 leaves can reach
    stack[0] = {root_, 0};
    for (std::size_t size = 1; size > 0;) {
      const Branch branch = stack[--size];
      if (!(branch.distance <= reach)) continue;
      const Node& node = nodes_[branch.node];
      if (node.height == 0) {
        visit(node.children[0]);
        continue;
      }
      const Branch one{node.children[0], distance_to(nodes_[node.children[0]].box)};
      const Branch other{node.children[1], distance_to(nodes_[node.children[1]].box)};
      const bool is_nearer = one.distance < other.distance;
      stack[size] = is_nearer ? other : one;
      if (stack[size].distance <= reach) ++size;
      stack[size++] = is_nearer ? one : other;
    }
  }

 private:
  struct Node {
    Bounds<V> box = {};
    std::array<std::uint32_t, 2> children = {none, none};  // a leaf's first is its value
    std::uint32_t parent = none;                           // or the next free node
    int height = 0;
  };

  /// The sum of the sides, which unlike a volume tells flat boxes apart.
  static Real girth(const Bounds<V>& box) { return dot(box.upper - box.lower, V(1)); }

  /// The growth that a box causes, and a little for size, so that a huge box attracts no others.
  [[nodiscard]] Real cost_of_joining(std::uint32_t node, const Bounds<V>& box) const {
    return girth(nodes_[node].box.with(box)) - girth(nodes_[node].box) * Real(0.9);
  }

  std::uint32_t make(const Node& node) {
    if (free_ == none) {
      nodes_.push_back(node);
      return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t index = free_;
    free_ = nodes_[index].parent;
    nodes_[index] = node;
    return index;
  }

  void release(std::uint32_t node) {
    nodes_[node].parent = free_;
    free_ = node;
  }

  [[nodiscard]] std::size_t side_of(std::uint32_t node) const {
    return nodes_[nodes_[node].parent].children[0] == node ? 0 : 1;
  }

  void adopt(std::uint32_t parent, std::size_t side, std::uint32_t child) {
    (parent == none ? root_ : nodes_[parent].children[side]) = child;
    nodes_[child].parent = parent;
  }

  void put_in_place_of(std::uint32_t old, std::uint32_t node) {
    adopt(nodes_[old].parent, old == root_ ? 0 : side_of(old), node);
  }

  void refit(std::uint32_t fork) {
    const Node& one = nodes_[nodes_[fork].children[0]];
    const Node& other = nodes_[nodes_[fork].children[1]];
    nodes_[fork].box = one.box.with(other.box);
    nodes_[fork].height = larger(one.height, other.height) + 1;
  }

  [[nodiscard]] std::size_t taller_side(std::uint32_t fork) const {
    const auto [one, other] = nodes_[fork].children;
    return nodes_[other].height > nodes_[one].height ? 1 : 0;
  }

  void exchange(std::uint32_t one, std::uint32_t other) {
    const std::uint32_t parent = nodes_[other].parent;
    const std::size_t side = side_of(other);
    put_in_place_of(one, other);
    adopt(parent, side, one);
    refit(parent);
    refit(nodes_[other].parent);
  }

  /// Swaps a child of `fork` for one of its sibling's, if that makes the sibling smaller and
  /// upsets no height. Without this, a tree whose leaves keep moving gets ever looser.
  void tighten(std::uint32_t fork, std::size_t side) {
    const Node& child = nodes_[nodes_[fork].children[side]];
    const Node& sibling = nodes_[nodes_[fork].children[1 - side]];
    for (std::size_t inner = 0; inner < 2 && sibling.height > 0; ++inner) {
      const Node& rising = nodes_[sibling.children[inner]];
      const Node& staying = nodes_[sibling.children[1 - inner]];
      const int height = larger(child.height, staying.height) + 1;
      if (are_level(child.height, staying.height) && are_level(height, rising.height) &&
          larger(height, rising.height) + 1 == nodes_[fork].height &&
          girth(child.box.with(staying.box)) < girth(sibling.box))
        return exchange(nodes_[fork].children[side], sibling.children[inner]);
    }
  }

  static bool are_level(int height, int other) { return squared(height - other) <= squared(3); }

  /// Refits up to the root. Where one child is too tall, its own taller child changes places with
  /// the short one.
  void mend_from(std::uint32_t fork) {
    for (; fork != none; fork = nodes_[fork].parent) {
      const std::size_t side = taller_side(fork);
      const std::uint32_t tall = nodes_[fork].children[side];
      const std::uint32_t low = nodes_[fork].children[1 - side];
      if (!are_level(nodes_[tall].height, nodes_[low].height))
        exchange(low, nodes_[tall].children[taller_side(tall)]);
      refit(fork);
      tighten(fork, 0);
      tighten(fork, 1);
    }
  }

  std::vector<Node> nodes_;
  std::uint32_t root_ = none;
  std::uint32_t free_ = none;
};

}  // namespace thigmo::detail
