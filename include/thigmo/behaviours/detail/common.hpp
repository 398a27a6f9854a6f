#pragma once

#include <thigmo/core/trigonometry.hpp>
#include <thigmo/pilot/intent.hpp>
#include <thigmo/pilot/situation.hpp>

namespace thigmo::detail {

/// False if the body, or anything else that a behaviour was given, has a bad number.
template <Vector V, class... Given>
bool can_steer(const Situation<V>& now, const Given&... given) {
  return is_usable(now.mover.position) && is_usable(now.mover.velocity) &&
         (is_usable(given) && ...);
}

/// The seconds to count: none for a bad time step.
template <class Real>
Real elapsed(Real dt) {
  return is_time_step(dt) ? dt : 0;
}

/// The share of a gap that closes in `dt`, for a gap that takes `time` to shrink to a third.
template <class Real>
Real easing(Real dt, Real time) {
  return dt > 0 ? smaller(dt / (time + dt / 2), 1) : 0;
}

/// From the body to a place, along the ground for a walker.
template <Vector V>
V offset_to(const Mover<V>& mover, const V& place) {
  return flattened(place - mover.position, mover.up);
}

/// The level unit vector nearest `direction`, or else `fallback`. In 2D all are level.
template <Vector V>
V level_direction(const V& direction, const V& up, const V& fallback) {
  const auto level = polar(flattened(direction, up));
  return squared(level.length) > length_squared(direction) * Scalar<V>(1e-6) ? level.direction
                                                                             : fallback;
}

/// The level way that a body faces, even if that is straight up.
template <Vector V>
V level_facing(const V& facing, const V& up) {
  return level_direction(is_usable(facing) ? facing : V(0), up, perpendicular(up));
}

}  // namespace thigmo::detail
