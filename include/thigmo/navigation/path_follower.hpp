#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/navigation/detail/path_upkeep.hpp>
#include <thigmo/navigation/navigator_ref.hpp>
#include <thigmo/steering/stall.hpp>

namespace thigmo {

/// Leads a body to a goal along a navigator's path, holding only the next few corners. It replans
/// when the goal moves, when the world changes across its path, when it is pushed off it, and
/// when it gets stuck.
template <Vector V>
struct PathFollower {
  using Real = Scalar<V>;
  static constexpr std::uint8_t window = PathState<V>::window;  ///< The most corners held.

  Real arrival_radius = Real(0.25);  ///< m from the goal that counts as there. [> 0]
  /// s; the least between plans for a moving goal or a stall. [>= 0]
  Real replan_interval = Real(0.5);
  Real timeout = 8;          ///< s without progress until it gives up. [> 0]
  StallDetector<V> stall{};  ///< Says when it is stuck.
  /// m, or five radii if that is more. To a 3D walker, a place farther above or below is on another
  /// storey. [>= 0]
  Real storey_height = Real(2.2);

  using State = PathState<V>;

  /// Call once a tick. Without a navigator it heads straight for the goal.
  template <class N = NoNavigator>
  THIGMO_INLINE Guidance<V> follow(State& state, const Mover<V>& mover, const Goal<V>& goal,
                                   N&& navigator = {}) const {
    if constexpr (detail::is_no_navigator<N>) {
      return finish_at(state, mover, goal.position, goal);
    } else {
      return follow_path(state, mover, goal, detail::refer_to<V>(navigator));
    }
  }

  /// The step that the body is waiting for the game to perform, if any.
  template <ReportsLinks<V> N>
  [[nodiscard]] static std::optional<Link<V>> link(const State& state, const N& navigator) {
    const auto ends = detail::ends_of_link(state);
    if (!ends) return std::nullopt;
    return navigator.link_between(ends->front(), ends->back());
  }

  static void fields(auto& self, auto&& visit) {
    visit("arrival_radius", self.arrival_radius, ranges::in_metres(ranges::positive));
    visit("replan_interval", self.replan_interval, ranges::not_negative);
    visit("timeout", self.timeout, ranges::positive);
    visit("stall", self.stall);
    if constexpr (dimensions<V> == 3)
      visit("storey_height", self.storey_height, ranges::in_metres(ranges::not_negative));
  }

 private:
  using Upkeep = detail::PathUpkeep<V, PathFollower>;

  using Paths = detail::NavigatorRef<V>;

  Guidance<V> follow_path(State& state, const Mover<V>& mover, const Goal<V>& goal,
                          const Paths& navigator) const {
    state.since_plan += mover.dt;
    if (state.is_on_link) Upkeep{*this}.await_link(state, mover, navigator);
    if (!state.is_on_link) Upkeep{*this}.keep_path(state, mover, goal, navigator);
    if (state.is_on_link) return {{mover.facing}, Progress::waiting};
    Guidance<V> guidance = along_path(state, mover, goal);
    guidance.course.is_planned = true;
    stop_at_link(state, mover, navigator, guidance.course);
    // Level whiskers hit the stairs ahead, so look only as far as the path takes to rise clear.
    if constexpr (dimensions<V> == 3) {
      const Real rise =
          state.next < state.count ? dot(state.corners[state.next] - mover.position, mover.up) : 0;
      if (2 * rise > mover.radius) guidance.course.distance *= mover.radius / (2 * rise);
    }
    return guidance;
  }

  /// A link may start at a ledge, so the body must not run past it.
  static void stop_at_link(const State& state, const Mover<V>& mover, const Paths& navigator,
                           Course<V>& course) {
    const Real speed = detail::approach_speed(mover, course.speed, course.distance);
    if (speed < course.speed && state.next + 1 < state.count &&
        navigator.link_between(state.corners[state.next], state.corners[state.next + 1U]))
      course.speed = speed;
  }

  Guidance<V> along_path(State& state, const Mover<V>& mover, const Goal<V>& goal) const {
    // While it asks again, the last answer stands, if that went to the end.
    const bool awaits_verdict =
        state.wants_plan && state.status != PathStatus::complete && !state.falls_short();
    if (state.next >= state.count)
      return {{mover.facing}, awaits_verdict ? Progress::waiting : Progress::unreachable};
    const V corner = state.corners[state.next];
    if (state.next + 1 < state.count)
      return round_corner(state, mover, corner, state.corners[state.next + 1U], goal.speed);
    const bool is_complete = state.status == PathStatus::complete;
    Guidance<V> guidance = finish_at(state, mover, Upkeep::end_of(state, goal),
                                     is_complete ? goal : Goal<V>{corner, goal.speed});
    if (!is_complete && guidance.progress == Progress::arrived && !awaits_verdict &&
        Upkeep::is_within(mover, goal.position, goal.stand_off) &&
        Upkeep{*this}.is_on_storey(mover, goal.position))
      return guidance;
    if (guidance.progress == Progress::arrived && !is_complete)
      guidance.progress = awaits_verdict ? Progress::waiting : Progress::unreachable;
    return guidance;
  }

  Guidance<V> round_corner(State& state, const Mover<V>& mover, const V& corner, const V& after,
                           Real speed) const {
    const auto leg = math::polar(math::flattened(corner - mover.position, mover.up), mover.facing);
    const Real straightness = dot(leg.direction, math::polar(after - corner).direction);
    // A right angle is taken at the speed that can stop within the body's radius.
    const Real run_out = mover.radius / math::larger(1 - straightness, Real(0.01));
    const Course<V> course{leg.direction,
                           detail::approach_speed(mover, speed, leg.length + run_out), leg.length};
    return {course, progress_towards(state, mover, corner, speed)};
  }

  THIGMO_INLINE Guidance<V> finish_at(State& state, const Mover<V>& mover, const V& end,
                                      const Goal<V>& goal) const {
    const auto leg = math::polar(math::flattened(end - mover.position, mover.up), mover.facing);
    const Real left = math::larger(leg.length - goal.stand_off, 0);
    Course<V> course{leg.direction, detail::approach_speed(mover, goal.speed, left), left};
    if (!math::is_same(goal.velocity, V(0))) course = keeping_up(course, mover, goal, leg.length);
    const bool is_level = Upkeep{*this}.is_on_storey(mover, goal.position);
    if (left <= arrival_radius && is_level) {
      state.stall = {};
      return {course, Progress::arrived};
    }
    const Progress progress = progress_towards(state, mover, end, goal.speed);
    // A goal against a wall is reached once the body can get no nearer.
    const bool is_beside =
        progress != Progress::under_way && left <= arrival_radius + 2 * mover.radius && is_level;
    return {course, is_beside ? Progress::arrived : progress};
  }

  /// Adds a moving goal's velocity. With a stand-off that is only as much as it draws away.
  THIGMO_INLINE static Course<V> keeping_up(const Course<V>& course, const Mover<V>& mover,
                                            const Goal<V>& goal, Real distance) {
    V drift = math::flattened(goal.velocity, mover.up);
    if (goal.stand_off > 0) {
      const Real shortfall =
          detail::approach_speed(mover, goal.speed, math::larger(goal.stand_off - distance, 0));
      drift = course.heading * math::larger(dot(drift, course.heading) - shortfall, 0);
    }
    const auto way = math::polar(course.heading * course.speed + drift, course.heading);
    return {way.direction, math::smaller(way.length, goal.speed),
            course.distance + math::length_of(drift)};
  }

  THIGMO_INLINE Progress progress_towards(State& state, const Mover<V>& mover, const V& point,
                                          Real speed) const {
    if (!stall.update(state.stall, mover, point, speed)) return Progress::under_way;
    return state.stall.waited < timeout ? Progress::stuck : Progress::timed_out;
  }
};

}  // namespace thigmo
