#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <thigmo/navigation/link.hpp>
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
  Scalar<V> stand_off = 0;        ///< m short of it at which to stop.
  V velocity = V(0);              ///< m/s; of a goal to keep up with.
  Scalar<V> corner_reach =
      0;  ///< m from which a corner counts as passed, if above a quarter radius.
};

enum class Progress : std::uint8_t {
  under_way,
  waiting,  ///< For a pending search, or for the game to perform a link.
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
  /// Whether it is getting no nearer, for now or for good.
  [[nodiscard]] bool is_stuck() const {
    return progress == Progress::stuck || progress > Progress::arrived;
  }
};

/// Leads a body to a goal along a navigator's path, holding only the next few corners. It replans
/// when the goal moves, when the world changes across its path, when it is pushed off it, and
/// when it gets stuck.
template <Vector V>
struct PathFollower {
  using Real = Scalar<V>;
  static constexpr std::uint8_t window = 4;

  Real arrival_radius = Real(0.25);  ///< m. [> 0]
  /// s; the least between plans for a moving goal or a stall. [>= 0]
  Real replan_interval = Real(0.5);
  Real timeout = 8;  ///< s without progress until it gives up. [> 0]
  StallDetector<V> stall{};
  /// m, or five radii if that is more. To a 3D walker, a place farther above or below is on another
  /// storey. [>= 0]
  Real storey_height = Real(2.2);

  /// `restart` it, or reset it with `= {}`, to start for a new goal.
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
    bool is_on_link = false;  ///< Whether it waits to be brought to the corner after `next`.
    bool is_sound = false;    ///< Whether only the goal has changed since the path was planned.

    /// Drops the path. A link that is being performed is finished first.
    THIGMO_INLINE void restart() {
      if (is_on_link) {
        wants_plan = true;
        is_sound = false;
      } else {
        *this = {};
      }
    }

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
      visit("is_on_link", self.is_on_link);
      visit("is_sound", self.is_sound);
    }
  };

  template <class N = NoNavigator>
  THIGMO_INLINE Guidance<V> follow(State& state, const Mover<V>& mover, const Goal<V>& goal,
                                   N&& navigator = {}) const {
    if constexpr (std::is_same_v<std::remove_cvref_t<N>, NoNavigator>) {
      return finish_at(state, mover, goal.position, goal);
    } else {
      static_assert(
          Navigator<N, V>,
          "thigmo: this type is no navigator, or is const. It lacks `thigmo::PathResult "
          "find_path(const thigmo::PathRequest2&, std::span<glm::vec2>)` (3 for 2 in 3D)");
      state.since_plan += mover.dt;
      if (state.is_on_link) await_link(state, mover);
      if (!state.is_on_link) keep_path(state, mover, goal, navigator);
      if (state.is_on_link) return {{mover.facing}, Progress::waiting};
      Guidance<V> guidance = along_path(state, mover, goal);
      guidance.course.is_planned = true;
      // Level whiskers hit the stairs ahead, so look only as far as the path takes to rise clear.
      if (dimensions<V> == 3 && state.next < state.count) {
        const Real rise = dot(state.corners[state.next] - mover.position, mover.up);
        if (2 * rise > mover.radius) guidance.course.distance *= mover.radius / (2 * rise);
      }
      return guidance;
    }
  }

  /// The step that the body is waiting for the game to perform, if any.
  template <ReportsLinks<V> N>
  [[nodiscard]] static std::optional<Link<V>> link(const State& state, const N& navigator) {
    if (!state.is_on_link || state.next + 1 >= state.count) return std::nullopt;
    return navigator.link_between(state.corners[state.next], state.corners[state.next + 1U]);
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
  static bool is_within(const Mover<V>& mover, const V& point, Real distance) {
    return math::length_squared(math::flattened(point - mover.position, mover.up)) <=
           distance * distance;
  }

  [[nodiscard]] bool is_on_storey(const Mover<V>& mover, const V& point) const {
    return dimensions<V> == 2 || math::magnitude(dot(point - mover.position, mover.up)) <=
                                     math::larger(storey_height, 5 * mover.radius);
  }

  /// The end of a complete path moves with the goal until the next plan.
  static V end_of(const State& state, const Goal<V>& goal) {
    const V corner = state.corners[state.next];
    const bool moves = state.next + 1 == state.count && state.status == PathStatus::complete;
    return moves ? corner + (goal.position - state.planned_goal) : corner;
  }

  template <class N>
  void keep_path(State& state, const Mover<V>& mover, const Goal<V>& goal, N& navigator) const {
    if (is_displaced(state, mover, goal)) {
      state.count = state.next = 0;
      state.wants_plan = true;
    }
    pass_corners(state, mover, goal, navigator);
    if (!state.is_on_link && (state.wants_plan || is_outdated(state, mover, goal, navigator)))
      plan(state, mover, goal, navigator);
  }

  /// A body that is a whole width off its leg may have a wall between it and the next corner.
  [[nodiscard]] bool is_displaced(const State& state, const Mover<V>& mover,
                                  const Goal<V>& goal) const {
    if (state.next >= state.count) return false;
    const V from = math::flattened(state.leg_start - mover.position, mover.up);
    const auto is_off = [&](const V& to) {
      const V gap =
          math::nearest_on_segment(from, math::flattened(to - mover.position, mover.up), V(0));
      return math::length_squared(gap) > math::squared(2 * mover.radius + goal.speed * mover.dt);
    };
    return is_off(state.corners[state.next]) && is_off(end_of(state, goal));
  }

  template <class N>
  void pass_corners(State& state, const Mover<V>& mover, const Goal<V>& goal,
                    const N& navigator) const {
    while (state.next < state.count) {
      const V corner = state.corners[state.next];
      const bool is_beyond =
          dot(math::flattened(mover.position - corner, mover.up), corner - state.leg_start) > 0;
      // Turning for the next corner any sooner would cut this one.
      if ((!is_beyond &&
           !is_within(mover, corner, math::larger(goal.corner_reach, mover.radius / 4))) ||
          !is_on_storey(mover, corner))
        return;
      if constexpr (ReportsLinks<N, V>) {
        if (state.next + 1 < state.count &&
            navigator.link_between(corner, state.corners[state.next + 1U])) {
          state.is_on_link = true;
          state.leg_start = mover.position;
          state.stall = {};
          return;
        }
      }
      // Refilling one corner early keeps the next turn in view.
      if (state.status == PathStatus::truncated && state.next + 2 >= state.count) {
        state.wants_plan = true;
        state.is_sound = false;
      }
      if (state.next + 1 == state.count) return;
      state.leg_start = corner;
      state.stall = {};
      ++state.next;
    }
  }

  /// A link is done when the body stands to its far end as it stood to the near one. One that is
  /// not done within the timeout is planned for afresh.
  void await_link(State& state, const Mover<V>& mover) const {
    state.stall.waited += mover.dt;
    if (state.next + 1 >= state.count || state.stall.waited >= timeout) {
      state = {};
      return;
    }
    const V near_end = state.corners[state.next];
    const V far_end = state.corners[state.next + 1U];
    const Real short_by = dot(far_end - mover.position - (near_end - state.leg_start), mover.up);
    const Real reach = math::larger(arrival_radius, mover.radius);
    // A game may also put the body's own position on the far end.
    const bool is_level =
        math::magnitude(short_by) <= reach ||
        math::length_squared(far_end - mover.position) <= math::squared(reach / 16);
    if (!is_level || !is_within(mover, far_end, reach)) return;
    state.is_on_link = false;
    state.leg_start = mover.position;
    state.stall = {};
    ++state.next;
  }

  template <class N>
  bool is_outdated(State& state, const Mover<V>& mover, const Goal<V>& goal,
                   const N& navigator) const {
    if constexpr (ReportsChanges<N, V>) {
      if (state.revision != navigator.revision()) {
        if (may_get_farther(state, mover.position, navigator) ||
            crosses_change(state, mover.position, navigator)) {
          state.is_sound = false;
          return true;
        }
        state.revision = navigator.revision();
      }
    }
    if (state.since_plan + mover.dt / 2 < replan_interval) return false;
    if (state.stall.waited >= stall.patience || (state.falls_short() && !ReportsChanges<N, V>)) {
      state.is_sound = false;
      return true;
    }
    return goal.keeps_replanning ||
           math::length_squared(goal.position - state.planned_goal) > math::squared(arrival_radius);
  }

  template <class N>
  static bool may_get_farther(const State& state, const V& from, const N& navigator) {
    if constexpr (requires { navigator.reopened_since(state.revision, from, from); }) {
      return state.falls_short() &&
             navigator.reopened_since(state.revision, from, state.planned_goal);
    } else {
      return state.falls_short();
    }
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
    if (keeps_route(state, mover, std::span<const V>(corners).first(written))) {
      // The old path's end is out of date, so it is dropped, and planned again when it comes near.
      if (state.status == PathStatus::complete) --state.count;
      state.status = PathStatus::truncated;
      state.since_plan = 0;
      return;
    }
    state.is_sound = true;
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
    pass_corners(state, mover, goal, navigator);
    if (!state.is_on_link) state.stall = progress_so_far;
  }

  /// Whether to keep to the old way round, because the new one turns back to gain little.
  static bool keeps_route(const State& state, const Mover<V>& mover, std::span<const V> fresh) {
    if (!state.is_sound || state.falls_short() || state.next + 1 >= state.count || fresh.size() < 2)
      return false;
    const V& here = mover.position;
    if (!(dot(fresh[0] - here, state.corners[state.next] - here) < 0)) return false;
    const auto length_by = [&](std::span<const V> way) {
      Real length =
          math::length_of(way[0] - here) + math::length_of(state.planned_goal - way.back());
      for (std::size_t i = 1; i < way.size(); ++i) length += math::length_of(way[i] - way[i - 1]);
      return length;
    };
    const std::size_t last = state.count - (state.status == PathStatus::complete ? 1U : 0U);
    return length_by(std::span<const V>(state.corners).subspan(state.next, last - state.next)) <
           Real(1.25) * length_by(fresh);
  }

  Guidance<V> along_path(State& state, const Mover<V>& mover, const Goal<V>& goal) const {
    if (state.next >= state.count) {
      return {{mover.facing}, state.wants_plan ? Progress::waiting : Progress::unreachable};
    }
    const V corner = state.corners[state.next];
    if (state.next + 1 < state.count)
      return round_corner(state, mover, corner, state.corners[state.next + 1U], goal.speed);
    const bool is_complete = state.status == PathStatus::complete;
    Guidance<V> guidance = finish_at(state, mover, end_of(state, goal),
                                     is_complete ? goal : Goal<V>{corner, goal.speed});
    if (!is_complete && guidance.progress == Progress::arrived && !state.wants_plan &&
        is_within(mover, goal.position, goal.stand_off) && is_on_storey(mover, goal.position))
      return guidance;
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
                                      const Goal<V>& goal) const {
    const auto leg = math::polar(math::flattened(end - mover.position, mover.up), mover.facing);
    const Real left = math::larger(leg.length - goal.stand_off, 0);
    Course<V> course{leg.direction, detail::approach_speed(mover, goal.speed, left), left};
    if (!math::is_same(goal.velocity, V(0))) course = keeping_up(course, mover, goal, leg.length);
    const bool is_level = is_on_storey(mover, goal.position);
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
