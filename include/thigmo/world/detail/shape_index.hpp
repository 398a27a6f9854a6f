#pragma once

#include <cstdint>
#include <span>
#include <thigmo/world/detail/box_tree.hpp>
#include <thigmo/world/detail/grouping.hpp>
#include <thigmo/world/detail/tile_index.hpp>
#include <vector>

namespace thigmo::detail {

/// Finds shapes of any sizes, with the queries of a `TileIndex`. Groups of like shapes get a grid
/// each, and a tree holds those grids, the odd shapes and all that were placed later. The grids
/// never change: a query may be handed a shape that has left, which costs only its test.
template <Vector V>
class ShapeIndex {
 public:
  using Real = Scalar<V>;

  ShapeIndex() = default;

  explicit ShapeIndex(std::span<const Shape<V>> shapes) {
    const std::vector<Boxes<V>> groups = group_shapes(shapes);
    for (const Boxes<V>& boxes : groups) {
      if (groups.size() == 1) {
        sole_grid_ = TileIndex<V>(TileGrid<V>(boxes), boxes);
        tree_.insert(sole_grid_.extent(), sole_grid_value);
      } else if (boxes.size() >= lane_count) {  // enough to fill a pack
        grids_.emplace_back(TileGrid<V>(boxes), boxes);
        tree_.insert(grids_.back().extent(),
                     first_grid_value + static_cast<std::uint32_t>(grids_.size() - 1));
      } else {
        for (const IndexedBox<V>& item : boxes) insert(item.box, item.index);
      }
    }
    is_plain_ = groups.size() <= 1;
    for (const Shape<V>& shape : shapes) is_plain_ &= !shape.is_rotated_box();
  }

  /// Whether `sole_grid` finds every shape, and none is a rotated box.
  [[nodiscard]] bool is_plain() const { return is_plain_; }
  [[nodiscard]] const TileIndex<V>& sole_grid() const { return sole_grid_; }

  /// For a shape that is new at `index`, or has moved.
  void place(std::uint32_t index, const Bounds<V>& box) {
    forget(index);
    if (index >= leaves_.size()) leaves_.resize(index + 1, BoxTree<V>::none);
    leaves_[index] = insert(box, index);
    is_plain_ = false;
  }

  /// Undoes `place`.
  void forget(std::uint32_t index) {
    if (index >= leaves_.size() || leaves_[index] == BoxTree<V>::none) return;
    tree_.erase(leaves_[index]);
    leaves_[index] = BoxTree<V>::none;
  }

  template <class Visit>
  void for_each_in(const Bounds<V>& region, Visit&& visit) const {
    const auto gap_to = [&](const Bounds<V>& box) THIGMO_INLINE_LAMBDA {
      const unsigned met = bits((lanes_of(box.lower) <= lanes_of(region.upper)) &
                                (lanes_of(region.lower) <= lanes_of(box.upper)));
      return met == 15 ? Real(0) : Real(1);
    };
    search(gap_to, 0, visit, [&](const TileIndex<V>& grid) { grid.for_each_in(region, visit); });
  }

  template <class Visit>
  void for_each_along(const Ray<V>& ray, const Real& reach, Visit&& visit) const {
    search(Entry(ray, 0), reach, visit,
           [&](const TileIndex<V>& grid) { grid.for_each_along(ray, reach, visit); });
  }

  template <class Visit>
  void for_each_beside(const Ray<V>& ray, Real margin, const Real& reach, Visit&& visit) const {
    search(Entry(ray, margin), reach, visit,
           [&](const TileIndex<V>& grid) { grid.for_each_beside(ray, margin, reach, visit); });
  }

 private:
  // The tree's values from here up are grids, and those below are shapes.
  static constexpr std::uint32_t sole_grid_value = 1U << 31U;
  static constexpr std::uint32_t first_grid_value = sole_grid_value + 1;

  /// m along a ray to a box that is grown by a margin; `missed` if they never meet.
  struct Entry {
    V lower_origin, upper_origin, inverse;

    Entry(const Ray<V>& ray, Real margin)
        : lower_origin(ray.origin + margin),
          upper_origin(ray.origin - margin),
          inverse(axes_of<V>(reciprocal(lanes_of(ray.direction)))) {}

    THIGMO_INLINE Real operator()(const Bounds<V>& box) const {
      Real enter = 0;
      Real leave = missed;
      for_each_axis<V>([&](auto axis) THIGMO_INLINE_LAMBDA {
        const Real to_lower = (box.lower[axis] - lower_origin[axis]) * inverse[axis];
        const Real to_upper = (box.upper[axis] - upper_origin[axis]) * inverse[axis];
        enter = larger(smaller(to_lower, to_upper), enter);
        leave = smaller(larger(to_lower, to_upper), leave);
      });
      return enter <= leave ? enter : missed;
    }
  };

  std::uint32_t insert(const Bounds<V>& box, std::uint32_t index) {
    return tree_.insert(box.grown(slack_for(box)), index);
  }

  template <class DistanceTo, class Visit, class VisitGrid>
  THIGMO_INLINE void search(const DistanceTo& distance_to, const Real& reach, Visit& visit,
                            const VisitGrid& visit_grid) const {
    tree_.for_each(distance_to, reach, [&](std::uint32_t value) THIGMO_INLINE_LAMBDA {
      if (value < sole_grid_value) return visit(value);
      visit_grid(value == sole_grid_value ? sole_grid_ : grids_[value - first_grid_value]);
    });
  }

  TileIndex<V> sole_grid_;  // if one serves for all the first shapes; in place, to save a load
  bool is_plain_ = true;
  std::vector<TileIndex<V>> grids_;
  BoxTree<V> tree_;
  std::vector<std::uint32_t> leaves_;  // of the shapes that were placed
};

}  // namespace thigmo::detail
