#pragma once

#include <thigmo/core/fields.hpp>
#include <thigmo/steering/mover.hpp>

namespace thigmo {

/// Heads for a ring round a point, and eases to rest on it.
template <Vector V>
struct KeepDistance {
  using Real = Scalar<V>;

  Real hold_distance = 3;  ///< m that it keeps from its target, centre to centre. [>= 0]
  bool retreats = true;    ///< Whether it backs out of the ring, or only stops.

  /// The course's distance is to the ring, not to `point`.
  [[nodiscard]] THIGMO_INLINE Course<V> seek(const Mover<V>& mover, const V& point) const {
    const auto towards =
        math::polar(math::flattened(point - mover.position, mover.up), mover.facing);
    const Real gap = towards.length - hold_distance;
    const Real distance = retreats ? math::magnitude(gap) : math::larger(gap, 0);
    return {gap < 0 ? -towards.direction : towards.direction,
            detail::approach_speed(mover, mover.top_speed, distance), distance};
  }

  static void fields(auto& self, auto&& visit) {
    visit("hold_distance", self.hold_distance, ranges::in_metres(ranges::not_negative));
    visit("retreats", self.retreats);
  }
};

}  // namespace thigmo
