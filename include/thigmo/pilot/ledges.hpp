#pragma once

#include <optional>
#include <thigmo/navigation/navigator_ref.hpp>
#include <thigmo/pilot/journey.hpp>
#include <thigmo/steering/mover.hpp>
#include <thigmo/steering/obstacles.hpp>

// Keeps a 3D walker off the ledges that its navigator knows of, whatever makes it swerve.
namespace thigmo::detail {

/// To get past another, a body may overhang the edge, so the obstacle lies beyond that.
template <Vector V>
Polar<V> fence_off(const V& ledge, const Mover<V>& mover, Obstacles<V>& obstacles) {
  const auto way = polar(flattened(ledge - mover.position, mover.up), mover.facing);
  obstacles.add(mover.position + way.direction * (way.length + mover.radius * Scalar<V>(0.7)),
                mover.position, mover.radius / 2);
  return way;
}

/// Asks for the nearest ledge, and puts it among the obstacles, so that the dodge, the motor and
/// the crowd all treat it as a wall. Returns it, level with the whiskers.
template <Vector V>
THIGMO_RARE std::optional<V> note_ledge(const Mover<V>& mover, Journey<V>& journey,
                                        Obstacles<V>& obstacles, const NavigatorRef<V>& navigator,
                                        bool has_company) {
  const Scalar<V> stride = length_of(mover.velocity) * mover.dt;
  // Having found none within three radii, it may go one radius before it looks again.
  if (journey.is_clear_of_ledges &&
      length_of(mover.position - journey.looked_from) + stride < mover.radius)
    return std::nullopt;
  const auto ledge = navigator.nearest_ledge(
      {mover.position, 3 * mover.radius + stride, Purpose::plan, {mover.id, no_id}});
  journey.looked_from = mover.position;
  journey.is_clear_of_ledges = !ledge || !is_usable(*ledge);
  if (journey.is_clear_of_ledges) return std::nullopt;
  const auto way = fence_off(*ledge, mover, obstacles);
  // With its other side known too, a bridge is a passage, in which a group does not settle.
  if (has_company) {
    const auto other = navigator.nearest_ledge({mover.position - way.direction * (2 * mover.radius),
                                                2 * mover.radius,
                                                Purpose::plan,
                                                {mover.id, no_id}});
    if (other && is_usable(*other)) fence_off(*other, mover, obstacles);
  }
  return mover.position + way.direction * way.length;
}

/// A body may graze a wall, but not a ledge. So this has the last word, whatever thrust it takes:
/// no step closes on the ledge beyond half a radius from it, or is long enough to cross any other.
template <Vector V>
[[nodiscard]] V short_of_ledge(const Mover<V>& mover, V velocity, const V& ledge) {
  const auto way = polar(ledge - mover.position, mover.facing);
  // From nearer than that it edges back, since the line of the ledge is known only roughly.
  const Scalar<V> gap = way.length - mover.radius / 2;
  const Scalar<V> allowed = gap / (gap > 0 ? 2 * mover.dt : larger(mover.dt, Scalar<V>(0.2)));
  velocity -= way.direction * larger(dot(velocity, way.direction) - allowed, 0);
  return limited(velocity, larger(way.length, mover.radius / 4) / (2 * mover.dt));
}

}  // namespace thigmo::detail
