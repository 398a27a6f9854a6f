#pragma once

#include <thigmo/world/detail/shape_queries.hpp>

namespace thigmo::detail {

/// A ray, set up to be clipped against boxes that are grown by a margin.
template <Vector V>
struct Slabs {
  using Real = Scalar<V>;
  using Number = Lanes<Real>;

  Number inverse;        ///< The inverse direction, one axis to a lane.
  unsigned backwards;    ///< A bit for each axis.
  Wide<V> wide_inverse;  ///< The same in every lane, for four boxes at once.
  Wide<V> leading;  ///< The origin, moved by the margin towards the faces that the ray enters by.
  Wide<V> trailing;

  THIGMO_INLINE Slabs(const Ray<V>& ray, Real margin)
      : inverse(reciprocal(lanes_of(ray.direction))),
        backwards(bits(inverse < Number(0))),
        wide_inverse(axes_of<V>(inverse)),
        leading(ray.origin),
        trailing(ray.origin) {
    if (!(margin > 0)) return;
    const V lead = axes_of<V>(select(inverse < Number(0), Number(-margin), Number(margin)));
    leading = Wide<V>(ray.origin + lead);
    trailing = Wide<V>(ray.origin - lead);
  }

  [[nodiscard]] unsigned is_backwards(std::size_t axis) const { return backwards >> axis & 1U; }

  /// m along the ray from `origin`, at least 0, before which it cannot be inside a box.
  [[nodiscard]] THIGMO_INLINE Real entry_to(const V& origin, Number lower, Number upper) const {
    const Number from = lanes_of(origin);
    const V entries = axes_of<V>(smaller((lower - from) * inverse, (upper - from) * inverse));
    Real entry = 0;
    for_each_axis<V>([&](auto axis) { entry = larger(entries[axis], entry); });
    return entry;
  }
};

}  // namespace thigmo::detail
