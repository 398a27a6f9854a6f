#pragma once

#include <thigmo/navigation/patrol.hpp>
#include <thigmo/pilot/intent.hpp>
#include <thigmo/pilot/situation.hpp>

namespace thigmo {

/// Goes round the situation's waypoints as a patrol policy picks them, and moves on from each that
/// is reached or given up. A lone waypoint is a post to hold.
template <Vector V, class Policy>
[[nodiscard]] THIGMO_INLINE Intent<V> patrol_route(const Policy& patrol,
                                                   typename Policy::State& state,
                                                   const Situation<V>& now) {
  const Items<V> route = now.waypoints;
  const V* waypoint = patrol.destination(state, route, now.dt);
  if (waypoint != nullptr && now.is_done_with(*waypoint) && route.size() > 1) {
    patrol.move_on(state, route);
    waypoint = patrol.destination(state, route, Scalar<V>(0));
  }
  return waypoint != nullptr ? Intent<V>::go_to(*waypoint) : Intent<V>::hold();
}

}  // namespace thigmo
