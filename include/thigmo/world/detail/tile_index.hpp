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
    const auto overlapping = [&](const Pack& pack) THIGMO_INLINE_LAMBDA {
      unsigned met = ~0U;
      for_each_axis<V>([&](auto axis) THIGMO_INLINE_LAMBDA {
        met &= bits((pack.planes(0, axis) <= Number(region.upper[axis])) &
                    (Number(region.lower[axis]) <= pack.planes(1, axis)));
      });
      return met;
    };
    for_each_tile(cell_of(region.lower), cell_of(region.upper), 2,
                  [&](std::size_t tile)
                      THIGMO_INLINE_LAMBDA { visit_tile(tile, overlapping, visit); });
  }

  /// Calls `visit(index)` for the boxes on a ray, roughly in order, as far as `reach`. The visit
  /// may shorten `reach`.
  template <class Visit>
  THIGMO_INLINE void for_each_along(const Ray<V>& ray, const Real& reach, Visit&& visit) const {
    const Slabs slabs(ray, 0);
    const auto crossed = [&](const Pack& pack)
                             THIGMO_INLINE_LAMBDA { return slabs.crossed(pack, reach); };
    const Number origin = lanes_of(ray.origin);
    const bool starts_inside =
        bits((lanes_of(extent_.lower) <= origin) & (origin <= lanes_of(extent_.upper))) == 15;
    const Number start =
        whole(cells_to(starts_inside ? origin : lanes_of(ray.at(slabs.entry_to(extent_)))));
    // The tile that has the start in its trailing cell carries the ray farthest.
    const Number back = select(slabs.paces < Number(0), Number(1), Number(0));
    const Number edge = Number::load(grid_origin_.data()) +
                        (start + Number(2) - Number(3) * back) * Number(cell_size_);
    Cell cell = truncated(larger(start - back, Number(0)));
    std::array<Real, lane_count> exits{};  // m along the ray, from this tile
    std::array<Real, lane_count> strides{};
    ((edge - origin) * slabs.paces).store(exits.data());
    (magnitude(slabs.paces) * Number(2 * cell_size_)).store(strides.data());
    while (true) {
      visit_tile(tile_at(cell), crossed, visit);
      std::size_t axis = exits[1] < exits[0] ? 1 : 0;
      if constexpr (dimensions<V> == 3) axis = exits[2] < exits[axis] ? 2 : axis;
      if (!(exits[axis] <= reach)) return;
      exits[axis] += strides[axis];
      cell[axis] += 2 - 4 * static_cast<int>(slabs.is_backwards(axis));
      if (cell[axis] < 0 || cell[axis] >= counts_[axis]) return;
    }
  }

  /// Likewise for the boxes within `margin` of the ray.
  template <class Visit>
  void for_each_beside(const Ray<V>& ray, Real margin, const Real& reach, Visit&& visit) const {
    const Slabs slabs(ray, margin);
    const auto crossed = [&](const Pack& pack)
                             THIGMO_INLINE_LAMBDA { return slabs.crossed(pack, reach); };
    const Real first = slabs.entry_to(extent_.grown(margin));
    const Real stride = 2 * cell_size_ + margin;
    const Real farthest = length_of(extent_.upper - extent_.lower) + 4 * margin;
    for (Real gone = 0; gone <= farthest && first + gone <= reach; gone += stride) {
      const auto piece =
          Bounds<V>::around(ray.at(first + gone), ray.at(smaller(first + gone + stride, reach)))
              .grown(margin);
      for_each_tile(cell_of(piece.lower), cell_of(piece.upper), 2,
                    [&](std::size_t tile)
                        THIGMO_INLINE_LAMBDA { visit_tile(tile, crossed, visit); });
    }
  }

 private:
  using Number = Lanes<Real>;
  using Cell = std::array<int, lane_count>;  // the axes, then zeros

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

    /// The lower (0) or upper (1) faces along one axis.
    [[nodiscard]] Number planes(std::size_t side, std::size_t axis) const {
      return Number::load(corners[side].axes[axis].data());
    }
  };

  /// A ray, set up to be clipped against boxes that are grown by a margin.
  struct Slabs {
    Number paces;        // m along the ray for each metre along an axis, one axis to a lane
    unsigned backwards;  // a bit for each axis
    V pace;
    Wide<V> wide_pace;
    Wide<V> leading;  // the origin, moved by the margin towards the faces that the ray enters by
    Wide<V> trailing;
    V origin;

    THIGMO_INLINE Slabs(const Ray<V>& ray, Real margin)
        : paces(reciprocal(lanes_of(ray.direction))),
          backwards(bits(paces < Number(0))),
          pace(axes_of<V>(paces)),
          wide_pace(pace),
          leading(ray.origin),
          trailing(ray.origin),
          origin(ray.origin) {
      if (!(margin > 0)) return;
      const V lead = axes_of<V>(select(paces < Number(0), Number(-margin), Number(margin)));
      leading = Wide<V>(origin + lead);
      trailing = Wide<V>(origin - lead);
    }

    [[nodiscard]] unsigned is_backwards(std::size_t axis) const { return backwards >> axis & 1U; }

    /// m along the ray, at least 0, before which it cannot be inside `box`.
    [[nodiscard]] Real entry_to(const Bounds<V>& box) const {
      Real entry = 0;
      for_each_axis<V>([&](auto axis) {
        const V& corner = is_backwards(axis) != 0 ? box.upper : box.lower;
        entry = larger((corner[axis] - origin[axis]) * pace[axis], entry);
      });
      return entry;
    }

    [[nodiscard]] THIGMO_INLINE unsigned crossed(const Pack& pack, Real reach) const {
      Number enter(0);
      Number leave(reach);
      for_each_axis<V>([&](auto axis) THIGMO_INLINE_LAMBDA {
        const unsigned front = is_backwards(axis);
        enter = larger((pack.planes(front, axis) - leading[axis]) * wide_pace[axis], enter);
        leave = smaller((pack.planes(front ^ 1U, axis) - trailing[axis]) * wide_pace[axis], leave);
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
    // About two cells a box, but none so small that large boxes fill a great many.
    const V size = extent_.upper - extent_.lower;
    const auto cell_count = [&] {
      Real count = 1;
      for_each_axis<V>([&](auto axis) { count *= larger(size[axis] / cell_size_, 1); });
      return count;
    };
    cell_size_ = larger(mean_side / 2, slack_);
    while (cell_count() > 2 * static_cast<Real>(boxes.size())) cell_size_ *= Real(1.05);
    cells_per_metre_ = 1 / cell_size_;
    for_each_axis<V>([&](auto axis) {
      // An empty first cell lets a ray that runs backwards start in a tile's trailing cell.
      counts_[axis] = static_cast<int>(size[axis] * cells_per_metre_) + 2;
      grid_origin_[axis] = extent_.lower[axis] - cell_size_;
      last_cell_[axis] = static_cast<Real>(counts_[axis] - 1);
    });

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

  /// From the grid's origin to a point, or to the last cell if it lies beyond.
  [[nodiscard]] THIGMO_INLINE Number cells_to(Number point) const {
    const Number exact = (point - Number::load(grid_origin_.data())) * Number(cells_per_metre_);
    return smaller(larger(exact, Number(0)), Number::load(last_cell_.data()));
  }

  [[nodiscard]] THIGMO_INLINE Cell cell_of(const V& point) const {
    return truncated(cells_to(lanes_of(point)));
  }

  [[nodiscard]] std::size_t tile_at(const Cell& cell) const {
    const int row = dimensions<V> == 3 ? cell[2] * counts_[1] + cell[1] : cell[1];
    const int tile = row * counts_[0] + cell[0];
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
      if (dimensions<V> == 2 || (cell[2] += stride) > last[2]) return;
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
  std::array<Real, lane_count> grid_origin_{};

  std::array<Real, lane_count> last_cell_{};
  Real cell_size_ = 1;
  Real cells_per_metre_ = 1;
  Real slack_ = 0;
};

}  // namespace thigmo::detail
