#pragma once

#include <array>
#include <optional>
#include <thigmo/core/detail/math.hpp>

namespace thigmo::detail::planning {

/// A gap that the body fits, but no row of cells does, may lie where a path falls short. This looks
/// for a straight way through from beside `end`, to a place `length` on that is clearly nearer the
/// goal. `passes(a, b)` tests a leg, and its far end.
template <Vector V, class Passes>
std::optional<std::array<V, 2>> thread_gap(const V& end, const V& goal, Scalar<V> cell_size,
                                           Scalar<V> length, Passes&& passes) {
  using Real = Scalar<V>;
  const auto to_goal = polar(goal - end);
  const V& way = to_goal.direction;
  const V along_axis =
      magnitude(way.x) > magnitude(way.y) ? V(way.x > 0 ? 1 : -1, 0) : V(0, way.y > 0 ? 1 : -1);
  for (const V& direction : {along_axis, way}) {
    for (const Real aside :
         {Real(0.5), Real(-0.5), Real(0.25), Real(-0.25), Real(0.75), Real(-0.75)}) {
      const V mouth = end + perpendicular(direction) * (aside * cell_size);
      const V beyond = mouth + direction * smaller(length, to_goal.length);
      if (length_of(goal - beyond) < to_goal.length - 2 * cell_size && passes(mouth, beyond) &&
          passes(end, mouth))
        return std::array{mouth, beyond};
    }
  }
  return std::nullopt;
}

}  // namespace thigmo::detail::planning
