#pragma once

#include <thigmo/behaviours/detail/common.hpp>

namespace thigmo {

/// A place beside a leader, in metres, which turns with the way that the leader travels.
template <std::floating_point Real = float>
struct Slot {
  Real ahead = 0;  ///< m; below 0 is behind. [-1e6, 1e6]
  Real left = 0;   ///< m, seen from above or in 2D with y up; below 0 is right. [-1e6, 1e6]
  Real above = 0;  ///< m; for a flier. [-1e6, 1e6]

  /// From a leader with the level, unit `heading` to the slot.
  template <Vector V>
  [[nodiscard]] V offset(const V& heading, const V& up) const {
    const V level = heading * ahead + math::perpendicular(heading, up) * left;
    return dimensions<V> == 3 ? level + up * above : level;
  }

  static void fields(auto& self, auto&& visit) {
    visit("ahead", self.ahead, ranges::in_metres(ranges::offset));
    visit("left", self.left, ranges::in_metres(ranges::offset));
    visit("above", self.above, ranges::in_metres(ranges::offset));
  }
};

namespace detail {

/// Eases a level, unit heading towards the way that a leader travels, by at most `most` radians.
/// A leader that only shuffles, at less than `slow` m/s, hardly turns it.
template <Vector V>
V heading_after(const V& heading, const V& velocity, const V& up, Scalar<V> slow, Scalar<V> share,
                Scalar<V> most) {
  const auto travel = polar(flattened(velocity, up), heading);
  const Scalar<V> trust = smaller(squared(travel.length / (slow + negligible<Scalar<V>>)), 1);
  const Scalar<V> turn = smaller(angle_between(heading, travel.direction) * share, most) * trust;
  return turn > 0 ? turned_towards(heading, travel.direction, turn, up) : heading;
}

}  // namespace detail
}  // namespace thigmo
