#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <thigmo/navigation/navigator.hpp>
#include <thigmo/steering/stall.hpp>
#include <type_traits>

namespace thigmo {

template <Vector V>
struct Goal {
  V position = V(0);
  Scalar<V> speed = 1;            ///< m/s to travel at.
  Id id = no_id;                  ///< A body at the goal, which is no obstacle to the path.
  bool keeps_replanning = false;  ///< At every interval, even if nothing seems to have changed.
};

enum class Progress : std::uint8_t {
  under_way,
  waiting,  ///< For a pending search.
  stuck,    ///< No nearer its next corner lately. It keeps trying.
  arrived,
  unreachable,  ///< It is as near as the navigator can bring it.
  timed_out,    ///< Stuck for longer than the timeout.
};

template <Vector V>
struct Guidance {
  Course<V> course;
  Progress progress = Progress::under_way;

  /// Whether the journey is over, for better or worse.
  [[nodiscard]] bool has_ended() const { return progress >= Progress::arrived; }
};

/// Leads a body to a goal along a navigator's path, holding only the next few corners. It replans
/// when the goal moves, when the world changes across its path, and when it gets stuck.
template <Vector V>
struct PathFollower {
  using Real = Scalar<V>;
  static constexpr std::uint8_t window = 4;

  Real arrival_radius = Real(0.25);  ///< m. [> 0]
  /// s; the least between plans for a moving goal or a stall. [>= 0]
  Real replan_interval = Real(0.5);
  Real timeout = 8;  ///< s without progress until it gives up. [> 0]
  StallDetector<V> stall{};

  /// Reset it, with `= {}`, to start for a new goal.
  struct State {
    typename StallDetector<V>::State stall = {};
    bool wants_plan = true;
    PathStatus status = PathStatus::pending;
    std::uint8_t count = 0;  ///< The corners held.
    std::uint8_t next = 0;   ///< The one that it heads for.
    std::array<V, window> corners = {V(0), V(0), V(0), V(0)};
    V leg_start = V(0);
    V planned_goal = V(0);
    Real since_plan = 0;  ///< s.
    std::uint32_t revision = 0;
    std::uint32_t ticket = 0;

    /// Whether it has asked a navigator for a path.
    [[nodiscard]] bool has_begun() const { return since_plan > 0 || status != PathStatus::pending; }
    [[nodiscard]] bool falls_short() const {
      return status == PathStatus::partial || status == PathStatus::no_path;
    }
    [[nodiscard]] bool is_on_last_leg() const {
      return status == PathStatus::complete && next + 1 >= count;
    }

    static void fields(auto& self, auto&& visit) {
      visit("stall", self.stall);
      visit("wants_plan", self.wants_plan);
      visit("status", self.status, ranges::up_to(PathStatus::pending));
      visit("count", self.count, ranges::up_to(window));
      visit("next", self.next, ranges::up_to(window - 1));
      visit("corners", self.corners, ranges::place);
      visit("leg_start", self.leg_start, ranges::place);
      visit("planned_goal", self.planned_goal, ranges::place);
      visit("since_plan", self.since_plan, ranges::elapsed);
      visit("revision", self.revision);
      visit("ticket", self.ticket);
    }
  };

  template <class N = NoNavigator>
  THIGMO_INLINE Guidance<V> follow(State& state, const Mover<V>& mover, const Goal<V>& goal,
                                   N&& navigator = {}) const {
    if constexpr (std::is_same_v<std::remove_cvref_t<N>, NoNavigator>) {
      return finish_at(state, mover, goal.position, goal.speed);
    } else {
      static_assert(
          Navigator<N, V>,
          "thigmo: this type is no navigator, or is const. It lacks `thigmo::PathResult "
          "find_path(const thigmo::PathRequest2&, std::span<glm::vec2>)` (3 for 2 in 3D)");
      state.since_plan += mover.dt;
      pass_corners(state, mover);
      if (state.wants_plan || is_outdated(state, mover, goal, navigator))
        plan(state, mover, goal, navigator);
      Guidance<V> guidance = along_path(state, mover, goal);
      guidance.course.is_planned = true;
      return guidance;
    }
  }

  static void fields(auto& self, auto&& visit) {
    visit("arrival_radius", self.arrival_radius, ranges::positive);
    visit("replan_interval", self.replan_interval, ranges::not_negative);
    visit("timeout", self.timeout, ranges::positive);
    visit("stall", self.stall);
  }

 private:
  static bool is_within(const Mover<V>& mover, const V& point, Real distance) {
    return math::length_squared(math::flattened(point - mover.position, mover.up)) <=
           distance * distance;
  }

  static void pass_corners(State& state, const Mover<V>& mover) {
    while (state.next < state.count) {
      const V corner = state.corners[state.next];
      const bool is_beyond =
          dot(math::flattened(mover.position - corner, mover.up), corner - state.leg_start) > 0;
      // Turning for the next corner any sooner would cut this one.
      if (!is_beyond && !is_within(mover, corner, mover.radius / 4)) return;
      // Refilling one corner early keeps the next turn in view.
      if (state.status == PathStatus::truncated && state.next + 2 >= state.count)
        state.wants_plan = true;
      if (state.next + 1 == state.count) return;
      state.leg_start = corner;
      state.stall = {};
      ++state.next;
    }
  }

  template <class N>
  bool is_outdated(State& state, const Mover<V>& mover, const Goal<V>& goal,
                   const N& navigator) const {
    if constexpr (ReportsChanges<N, V>) {
      if (state.revision != navigator.revision()) {
        if (state.falls_short() || crosses_change(state, mover.position, navigator)) return true;
        state.revision = navigator.revision();
      }
    }
    if (state.since_plan + mover.dt / 2 < replan_interval) return false;
    return goal.keeps_replanning || state.stall.waited >= stall.patience ||
           (state.falls_short() && !ReportsChanges<N, V>) ||
           math::length_squared(goal.position - state.planned_goal) > math::squared(arrival_radius);
  }

  template <class N>
  static bool crosses_change(const State& state, V from, const N& navigator) {
    for (std::size_t i = state.next; i < state.count; from = state.corners[i++]) {
      if (navigator.changed_since(state.revision, from, state.corners[i])) return true;
    }
    return false;
  }

  template <class N>
  void plan(State& state, const Mover<V>& mover, const Goal<V>& goal, N& navigator) const {
    if (state.ticket == 0) {
      state.planned_goal = goal.position;
      if constexpr (ReportsChanges<N, V>) state.revision = navigator.revision();
    }
    std::array<V, window> corners = state.corners;
    const PathRequest<V> request{
        mover.position, state.planned_goal, mover.radius, {mover.id, goal.id}, state.ticket};
    const PathResult result = navigator.find_path(request, std::span<V>(corners));
    state.wants_plan = result.status == PathStatus::pending;
    state.ticket = state.wants_plan ? result.ticket : 0;
    if (state.wants_plan) return;
    const std::size_t written =
        result.status == PathStatus::no_path ? 0 : math::smaller(result.count, window);
    for (state.count = 0; state.count < written && detail::is_usable(corners[state.count]);
         ++state.count) {
      state.corners[state.count] = corners[state.count];
    }
    state.status = state.count == 0        ? PathStatus::no_path
                   : state.count < written ? PathStatus::partial
                                           : result.status;
    state.next = 0;
    state.leg_start = mover.position;
    state.since_plan = 0;
    // Corners that are already at hand, such as a nudged start, are no progress.
    const auto progress_so_far = state.stall;
    pass_corners(state, mover);
    state.stall = progress_so_far;
  }

  Guidance<V> along_path(State& state, const Mover<V>& mover, const Goal<V>& goal) const {
    if (state.next >= state.count) {
      return {{mover.facing}, state.wants_plan ? Progress::waiting : Progress::unreachable};
    }
    const V corner = state.corners[state.next];
    if (state.next + 1 < state.count)
      return round_corner(state, mover, corner, state.corners[state.next + 1U], goal.speed);
    // The end of a complete path moves with the goal until the next plan.
    const bool is_complete = state.status == PathStatus::complete;
    Guidance<V> guidance =
        finish_at(state, mover,
                  is_complete ? corner + (goal.position - state.planned_goal) : corner, goal.speed);
    if (guidance.progress == Progress::arrived && (!is_complete || state.wants_plan)) {
      guidance.progress = state.wants_plan ? Progress::waiting : Progress::unreachable;
    }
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
                                      Real speed) const {
    const auto leg = math::polar(math::flattened(end - mover.position, mover.up), mover.facing);
    const Course<V> course{leg.direction, detail::approach_speed(mover, speed, leg.length),
                           leg.length};
    if (leg.length <= arrival_radius) {
      state.stall = {};
      return {course, Progress::arrived};
    }
    const Progress progress = progress_towards(state, mover, end, speed);
    // A goal against a wall is reached once the body can get no nearer.
    const bool is_beside =
        progress != Progress::under_way && leg.length <= arrival_radius + 2 * mover.radius;
    return {course, is_beside ? Progress::arrived : progress};
  }

  THIGMO_INLINE Progress progress_towards(State& state, const Mover<V>& mover, const V& point,
                                          Real speed) const {
    if (!stall.update(state.stall, mover, point, speed)) return Progress::under_way;
    return state.stall.waited < timeout ? Progress::stuck : Progress::timed_out;
  }
};

}  // namespace thigmo
