#pragma once

#include <array>
#include <optional>
#include <thigmo/core/detail/math.hpp>

namespace thigmo::detail {

/// A rotation, as the world directions of a body's own x, y and z.
template <Vector V>
using Axes = std::array<V, dimensions<V>>;

template <Vector V>
Axes<V> unturned() {
  Axes<V> axes;
  for_each_axis<V>([&](auto axis) { axes[axis] = unit_along<V>(static_cast<Axis>(axis())); });
  return axes;
}

/// Zero in 2D.
template <Vector V>
V up_of([[maybe_unused]] const auto& rules) {
  if constexpr (dimensions<V> == 3) {
    return unit_along<V>(rules.up);
  } else {
    return V(0);
  }
}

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

/// The rotation about the unit vector `hinge` alone that brings `from` nearest to `to`.
template <Vector V>
std::optional<Axes<V>> swung(Axes<V> axes, const V& hinge, const V& from, const V& to) {
  const V level_from = across(from, hinge);
  const V level_to = across(polar(to).direction, hinge);
  if (smaller(length_squared(level_from), length_squared(level_to)) < Scalar<V>(1e-6))
    return std::nullopt;
  const V a = polar(level_from).direction;
  const V b = polar(level_to).direction;
  if (!is_turn(a, b)) return std::nullopt;
  for (V& axis : axes) {
    axis += across(axis, hinge) * (dot(a, b) - 1) + cross(hinge, axis) * dot(cross(a, b), hinge);
  }
  return axes;
}

/// The rotation that faces a body as near `facing` as it can, or nothing if it is to stay as it is.
/// `free` is above 0 for each world axis that it may rotate about; in 2D, for both or neither.
template <Vector V>
std::optional<Axes<V>> turned_to(const V& facing, const Axes<V>& present, const V& free,
                                 const auto& rules) {
  const V ahead = rotated(present, rules.forward);
  if (free == V(0) || !is_turn(ahead, facing)) return std::nullopt;
  if constexpr (dimensions<V> == 3) {
    if (free.x * free.y * free.z == 0) {
      const Axis hinge = dot(free, up_of<V>(rules)) != 0 ? rules.up
                         : free.x != 0                   ? Axis::x
                         : free.y != 0                   ? Axis::y
                                                         : Axis::z;
      return swung(present, unit_along<V>(hinge), ahead, facing);
    }
  }
  return axes_facing(facing, present, rules);
}

}  // namespace thigmo::detail
