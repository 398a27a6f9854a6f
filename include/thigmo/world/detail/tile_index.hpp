#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/core/bounds.hpp>
#include <thigmo/world/detail/shape_queries.hpp>
#include <vector>

namespace thigmo::detail {

/// Finds the boxes near a region or along a ray. A tile two cells wide starts at every cell of a
/// grid, so a region smaller than a cell lies in a single tile, whose boxes are tested four at
/// once. A box may be visited more than once.
template <Vector V>
class TileIndex {
 public:
  using Real = Scalar<V>;

  TileIndex() : packs_(1) {}

  explicit TileIndex(std::span<const Bounds<V>> boxes) : TileIndex() {
    if (boxes.empty()) return;
    lay_out(boxes);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const Bounds<V> box = boxes[i].grown(slack_);
      for_each_tile(cell_of(box.lower - cell_size_), cell_of(box.upper), 1,
                    [&](std::size_t tile) { insert(tile, box, static_cast<std::uint32_t>(i)); });
    }
  }

  /// Calls `visit(index)` for the boxes that overlap `region`.
  template <class Visit>
  THIGMO_INLINE void for_each_in(const Bounds<V>& region, Visit&& visit) const {
    const Wide<V> lower(region.lower);
    const Wide<V> upper(region.upper);
    const auto overlapping = [&](const Pack& pack) {
      const Wide<V> above = lower - pack.corners[1].load(0);
      const Wide<V> below = pack.corners[0].load(0) - upper;
      Number apart = larger(above.x, below.x);
      for_each_axis<V>([&](auto axis) {
        if (axis > 0) apart = larger(apart, larger(above[axis], below[axis]));
      });
      return bits(apart <= Number(0));
    };
    for_each_tile(cell_of(region.lower), cell_of(region.upper), 2,
                  [&](std::size_t tile) { visit_tile(tile, overlapping, visit); });
  }

  /// Calls `visit(index)` for the boxes within `margin` of a ray, roughly in order, as far as
  /// `reach`. The visit may shorten `reach`.
  template <class Visit>
  THIGMO_INLINE void for_each_along(const Ray<V>& ray, Real margin, const Real& reach,
                                    Visit&& visit) const {
    const Slabs slabs(ray, margin);
    const auto crossed = [&](const Pack& pack) { return slabs.crossed(pack, reach); };
    const auto visit_crossed = [&](std::size_t tile) { visit_tile(tile, crossed, visit); };
    Real from = 0;
    Real exit = missed;
    for_each_axis<V>([&](auto axis) {
      const bool backwards = slabs.backwards[axis] != 0;
      from = larger(slabs.entry(axis, backwards ? extent_.upper[axis] : extent_.lower[axis]), from);
      exit = smaller(slabs.exit(axis, backwards ? extent_.lower[axis] : extent_.upper[axis]), exit);
    });
    // Counting the steps ends the walk even where distances are too large to advance.
    for (int steps = step_limit_; steps > 0 && from <= smaller(reach, exit); --steps) {
      const V point = ray.at(from);
      Real to = from + 2 * cell_size_;
      if (margin > 0) {
        const auto piece = Bounds<V>::around(point, ray.at(smaller(to, reach))).grown(margin);
        for_each_tile(cell_of(piece.lower), cell_of(piece.upper), 2, visit_crossed);
      } else {
        // The tile that has the point in its trailing cell carries the ray farthest.
        Cell cell = cell_of(point);
        to = missed;
        for_each_axis<V>([&](auto axis) {
          const int back = slabs.backwards[axis];
          const Real edge =
              extent_.lower[axis] + static_cast<Real>(cell[axis] + 2 - 3 * back) * cell_size_;
          to = smaller(slabs.exit(axis, edge), to);
          cell[axis] = larger(cell[axis] - back, 0);
        });
        visit_crossed(tile_at(cell));
      }
      from = to;
    }
  }

 private:
  using Number = Lanes<Real>;
  using Cell = std::array<int, 3>;

  /// Up to four boxes of one tile. Unused lanes are inside out, so nothing meets them.
  struct Pack {
    std::array<Columns<V, lane_count>, 2> corners{};  // lower, upper
    std::array<std::uint32_t, lane_count> indices{};
    std::uint32_t count = 0;
    std::uint32_t next = 0;

    Pack() {
      corners[0].store(0, Wide<V>(V(largest_input<Real> * 8)));
      corners[1].store(0, Wide<V>(V(largest_input<Real> * -8)));
    }
  };

  /// A ray, set up to be clipped against boxes that are grown by a margin.
  struct Slabs {
    V pace = V(0), entry_origin = V(0), exit_origin = V(0);
    std::array<unsigned char, dimensions<V>> backwards{};

    THIGMO_INLINE Slabs(const Ray<V>& ray, Real margin) {
      for_each_axis<V>([&](auto axis) {
        pace[axis] = reciprocal(ray.direction[axis]);
        backwards[axis] = pace[axis] < 0 ? 1 : 0;
        const Real lead = std::copysign(margin, pace[axis]);
        entry_origin[axis] = ray.origin[axis] + lead;
        exit_origin[axis] = ray.origin[axis] - lead;
      });
    }
    template <class Plane>
    [[nodiscard]] Plane entry(unsigned char axis, Plane plane) const {
      return (plane - Plane(entry_origin[axis])) * Plane(pace[axis]);
    }
    template <class Plane>
    [[nodiscard]] Plane exit(unsigned char axis, Plane plane) const {
      return (plane - Plane(exit_origin[axis])) * Plane(pace[axis]);
    }
    [[nodiscard]] THIGMO_INLINE unsigned crossed(const Pack& pack, Real reach) const {
      Number enter(0);
      Number leave(reach);
      for_each_axis<V>([&](auto axis) {
        const auto planes = [&](std::size_t side) {
          return Number::load(pack.corners[side].axes[axis].data());
        };
        enter = larger(entry(axis, planes(backwards[axis])), enter);
        leave = smaller(exit(axis, planes(backwards[axis] ^ 1U)), leave);
      });
      return bits(enter <= leave);
    }
  };

  void lay_out(std::span<const Bounds<V>> boxes) {
    extent_ = boxes.front();
    Real mean_side = 0;
    for (const Bounds<V>& box : boxes) {
      extent_ = extent_.with(box);
      mean_side +=
          dot(box.upper - box.lower, V(1)) / static_cast<Real>(boxes.size() * dimensions<V>);
    }
    // Covers rounding in the shapes' own tests, so that the index never hides a hit.
    slack_ = (length_of(extent_.lower) + length_of(extent_.upper)) * Real(1e-5) + Real(1e-6);
    extent_ = extent_.grown(slack_);
    // About three cells a box, but none so small that large boxes fill a great many.
    const V size = extent_.upper - extent_.lower;
    const auto cell_count = [&] {
      Real count = 1;
      for_each_axis<V>([&](auto axis) { count *= larger(size[axis] / cell_size_, 1); });
      return count;
    };
    cell_size_ = larger(mean_side / 2, slack_);
    while (cell_count() > 3 * static_cast<Real>(boxes.size())) cell_size_ *= Real(1.05);
    cells_per_metre_ = 1 / cell_size_;
    for_each_axis<V>([&](auto axis) {
      counts_[axis] = static_cast<int>(size[axis] * cells_per_metre_) + 1;
      last_cell_[axis] = static_cast<Real>(counts_[axis] - 1);
    });
    step_limit_ = counts_[0] + counts_[1] + counts_[2] + 2;
    packs_.resize(tile_at({counts_[0] - 1, counts_[1] - 1, counts_[2] - 1}) + 1);
  }

  void insert(std::size_t tile, const Bounds<V>& box, std::uint32_t index) {
    if (packs_[tile].count == lane_count) {
      packs_.push_back(Pack(packs_[tile]));
      packs_[tile] = Pack();
      packs_[tile].next = static_cast<std::uint32_t>(packs_.size() - 1);
    }
    Pack& pack = packs_[tile];
    pack.corners[0].set(pack.count, box.lower);
    pack.corners[1].set(pack.count, box.upper);
    pack.indices[pack.count++] = index;
  }

  [[nodiscard]] THIGMO_INLINE Cell cell_of(const V& point) const {
    Cell cell{};
    for_each_axis<V>([&](auto axis) {
      const Real exact = (point[axis] - extent_.lower[axis]) * cells_per_metre_;
      cell[axis] = static_cast<int>(clamped(exact, 0, last_cell_[axis]));
    });
    return cell;
  }

  [[nodiscard]] std::size_t tile_at(const Cell& cell) const {
    const int tile = (cell[2] * counts_[1] + cell[1]) * counts_[0] + cell[0];
    return static_cast<std::size_t>(tile);
  }

  template <class Visit>
  THIGMO_INLINE void for_each_tile(const Cell& first, const Cell& last, int stride,
                                   Visit&& visit) const {
    for (Cell cell = first;;) {
      visit(tile_at(cell));
      if ((cell[0] += stride) <= last[0]) continue;
      cell[0] = first[0];
      if ((cell[1] += stride) <= last[1]) continue;
      cell[1] = first[1];
      if ((cell[2] += stride) > last[2]) return;
    }
  }

  template <class Test, class Visit>
  THIGMO_INLINE void visit_tile(std::size_t tile, Test& test, Visit& visit) const {
    do {
      const Pack& pack = packs_[tile];
      for (unsigned met = test(pack); met != 0;) visit(pack.indices[take_lowest(met)]);
      tile = pack.next;
    } while (tile != 0);
  }

  std::vector<Pack> packs_;  // one for each tile, then the overflow of crowded ones
  Bounds<V> extent_;
  Cell counts_ = {1, 1, 1};
  V last_cell_ = V(0);
  Real cell_size_ = 1;
  Real cells_per_metre_ = 1;
  Real slack_ = 0;
  int step_limit_ = 0;
};

}  // namespace thigmo::detail
