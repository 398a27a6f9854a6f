#pragma once

#include <cstdint>
#include <thigmo/core/trigonometry.hpp>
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

/// How long a body has stood at a post.
template <Vector V>
struct Watch {
  Scalar<V> stood_for = 0;  ///< s.

  static void fields(auto& self, auto&& visit) {
    visit("stood_for", self.stood_for, ranges::elapsed);
  }
};

/// Like `patrol_route`, but at each waypoint it does what the post with the same index says. With
/// no waypoints, it keeps the first post where it stands.
template <Vector V, class Policy>
[[nodiscard]] Intent<V> patrol_posts(const Policy& patrol, typename Policy::State& state,
                                     Watch<V>& watch, const Situation<V>& now,
                                     Items<Post<V>> posts) {
  using Real = Scalar<V>;
  const Items<V> route = now.waypoints;
  const V* const waypoint = patrol.destination(state, route, now.dt);
  if (waypoint == nullptr && !route.empty()) return Intent<V>::hold();
  const Intent<V> stay = waypoint != nullptr ? Intent<V>::go_to(*waypoint) : Intent<V>::hold();
  if (waypoint != nullptr && !now.is_done_with(*waypoint)) return stay;

  const bool is_listed = waypoint >= route.begin() && waypoint < route.end();
  const auto index = static_cast<std::size_t>(is_listed ? waypoint - route.begin() : 0);
  const Post<V> post = index < posts.size() && posts[index].is_usable() ? posts[index] : Post<V>{};
  const Real period = math::larger(post.sweep_time, Real(1e-3));
  watch.stood_for += now.dt;
  if (route.size() > 1 && watch.stood_for >= post.wait) {
    watch = {};
    patrol.move_on(state, route);
    const V* const next = patrol.destination(state, route, Real(0));
    return next != nullptr ? Intent<V>::go_to(*next) : Intent<V>::hold();
  }
  // At a post that is never left, the clock must not grow until it loses its precision.
  if (route.size() <= 1 && watch.stood_for >= period) watch.stood_for -= period;
  if (math::is_same(post.facing, V(0))) return stay;
  const Real swing = post.sweep / 2 * math::sin(2 * pi<Real> * watch.stood_for / period);
  return stay.facing(math::rotated(post.facing, swing, now.eye.up));
}

}  // namespace thigmo
