#pragma once

#include <array>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/id.hpp>

namespace thigmo::detail {

/// A rotation, as the world directions of a body's own x, y and z.
template <Vector V>
using Axes = std::array<V, dimensions<V>>;

template <Vector V>
struct Pose {
  V position = V(0);
  V velocity = V(0);
  Axes<V> axes = {};
  Id id = no_id;
};

template <Vector V>
V rotated(const Axes<V>& axes, const V& local) {
  V world(0);
  for_each_axis<V>([&](auto axis) { world += axes[axis] * local[axis]; });
  return world;
}

/// False for a facing that differs only by rounding, and for one that is no direction.
template <Vector V>
bool is_turn(const V& from, const V& to) {
  return length_squared(to - from) > Scalar<V>(1e-10) && is_usable(to) &&
         length_of(to) > negligible<Scalar<V>>;
}

/// The rotation that points `rules.forward` along `facing`, with no roll in 3D.
template <Vector V>
Axes<V> axes_facing(const V& facing, [[maybe_unused]] const Axes<V>& present, const auto& rules) {
  const V ahead = polar(facing).direction;
  const V own_ahead = rules.forward;
  Axes<V> axes;
  if constexpr (dimensions<V> == 2) {
    const V x = ahead * own_ahead.x - perpendicular(ahead) * own_ahead.y;
    axes = {x, perpendicular(x)};
  } else {
    const V up = unit_along<V>(rules.up);
    const V own_side = perpendicular(own_ahead, up);
    // Looking straight up or down, every roll is level, so keep the one that the body has.
    const bool is_steep = length_squared(cross(up, ahead)) < Scalar<V>(1e-4);
    const V side = perpendicular(ahead, is_steep ? cross(ahead, rotated(present, own_side)) : up);
    const V own_top = cross(own_ahead, own_side);
    for_each_axis<V>([&](auto axis) {
      axes[axis] =
          ahead * own_ahead[axis] + side * own_side[axis] + cross(ahead, side) * own_top[axis];
    });
  }
  return axes;
}

}  // namespace thigmo::detail
