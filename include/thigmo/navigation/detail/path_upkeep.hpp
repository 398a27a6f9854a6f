#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <thigmo/navigation/detail/path_watch.hpp>
#include <thigmo/navigation/guidance.hpp>
#include <thigmo/navigation/navigator_ref.hpp>
#include <thigmo/navigation/path_state.hpp>

namespace thigmo::detail {

/// Keeps a follower's path current.
template <Vector V, class Tuning>
struct PathUpkeep {
  using Real = Scalar<V>;
  using State = PathState<V>;
  using Paths = NavigatorRef<V>;

  const Tuning& tuning;

  static bool is_within(const Mover<V>& mover, const V& point, Real distance) {
    return length_squared(flattened(point - mover.position, mover.up)) <= distance * distance;
  }

  [[nodiscard]] bool is_on_storey(const Mover<V>& mover, const V& point) const {
    return dimensions<V> == 2 || magnitude(dot(point - mover.position, mover.up)) <=
                                     larger(tuning.storey_height, 5 * mover.radius);
  }

  /// The end of a complete path moves with the goal until the next plan.
  static V end_of(const State& state, const Goal<V>& goal) {
    const V corner = state.corners[state.next];
    const bool moves = state.next + 1 == state.count && state.status == PathStatus::complete;
    return moves ? corner + (goal.position - state.planned_goal) : corner;
  }

  /// Passes the corners that the body has reached, and plans again if there is cause to.
  void keep_path(State& state, const Mover<V>& mover, const Goal<V>& goal,
                 const Paths& navigator) const {
    if (is_displaced(state, mover, goal)) {
      state.wants_plan = true;
      state.is_sound = false;
    } else {
      pass_corners(state, mover, goal, navigator);
    }
    if (!state.is_on_link && (state.wants_plan || is_outdated(state, mover, goal, navigator)))
      plan(state, mover, goal, navigator);
  }

  /// A body that is a whole width off its leg may have a wall between it and the next corner.
  [[nodiscard]] bool is_displaced(const State& state, const Mover<V>& mover,
                                  const Goal<V>& goal) const {
    if (state.next >= state.count) return false;
    const V from = flattened(state.leg_start - mover.position, mover.up);
    const auto is_off = [&](const V& to) {
      const V gap = nearest_on_segment(from, flattened(to - mover.position, mover.up), V(0));
      return length_squared(gap) > squared(2 * mover.radius + goal.speed * mover.dt);
    };
    return is_off(state.corners[state.next]) && is_off(end_of(state, goal));
  }

  void pass_corners(State& state, const Mover<V>& mover, const Goal<V>& goal,
                    const Paths& navigator) const {
    while (state.next < state.count) {
      const V corner = state.corners[state.next];
      const bool is_beyond =
          dot(flattened(mover.position - corner, mover.up), corner - state.leg_start) > 0;
      // Turning for the next corner any sooner would cut this one.
      const bool is_reached =
          is_beyond || is_within(mover, corner, larger(goal.corner_reach, mover.radius / 4));
      // Another may stand at a link's start, with no room to step aside.
      const bool is_kept_off =
          state.stall.waited >= tuning.stall.patience && is_within(mover, corner, 4 * mover.radius);
      if ((!is_reached && !is_kept_off) || !is_on_storey(mover, corner)) return;
      if (state.next + 1 < state.count &&
          navigator.link_between(corner, state.corners[state.next + 1U])) {
        state.is_on_link = true;
        state.leg_start = mover.position;
        state.stall = {};
        return;
      }
      if (!is_reached) return;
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

  /// A link is done when the body stands to its far end as it stood to the near one. It is planned
  /// for afresh if the body gets no nearer for the timeout, or if it is gone before the body has
  /// set out.
  void await_link(State& state, const Mover<V>& mover, const Paths& navigator) const {
    const V near_end = state.corners[state.next];
    const V far_end = state.corners[smaller(state.next + 1U, State::window - 1U)];
    if (state.stall.waited == 0 || length_of(far_end - mover.position) <
                                       length_of(far_end - state.stall.anchor) - mover.radius / 4)
      state.stall = {mover.position};
    state.stall.waited += mover.dt;
    const bool has_set_out =
        dot(mover.position - state.leg_start, polar(far_end - near_end).direction) > mover.radius;
    if (state.next + 1 >= state.count || state.stall.waited >= tuning.timeout ||
        (!has_set_out && !navigator.link_between(near_end, far_end))) {
      navigator.cancel(state.ticket);
      state = {};
      return;
    }
    const Real short_by = dot(far_end - mover.position - (near_end - state.leg_start), mover.up);
    const Real reach = larger(tuning.arrival_radius, mover.radius);
    // A game may also put the body's own position on the far end.
    const bool is_level = magnitude(short_by) <= reach ||
                          length_squared(far_end - mover.position) <= squared(reach / 16);
    if (!is_level || !is_within(mover, far_end, reach)) return;
    state.is_on_link = false;
    state.leg_start = mover.position;
    state.stall = {};
    ++state.next;
  }

  bool is_outdated(State& state, const Mover<V>& mover, const Goal<V>& goal,
                   const Paths& navigator) const {
    const PathWatch<V> watch{state, navigator, mover.radius, {mover.id, goal.id}};
    watch.catch_up_with_changes(mover.position);
    // Something that never stops moving must not have it search in every tick.
    if ((state.is_stale && state.since_plan + mover.dt / 2 >= tuning.replan_interval / 4) ||
        (state.falls_short() && has_opened(state, mover.dt, watch))) {
      state.is_sound = false;
      return true;
    }
    if (state.since_plan + mover.dt / 2 < tuning.replan_interval) return false;

    if (state.stall.waited >= tuning.stall.patience ||
        (state.falls_short() && navigator.may_miss_changes())) {
      state.is_sound = false;
      return true;
    }
    // While there are corners to pass first, a far goal must move some way to make a difference.
    const bool is_early = state.next + 1 < state.count && !state.falls_short();
    const Real drift =
        larger(tuning.arrival_radius, is_early ? length_of(goal.position - mover.position) / 8 : 0);
    return goal.keeps_replanning ||
           length_squared(goal.position - state.planned_goal) > squared(drift);
  }

  /// For a path that fell short. It looks only on the beat of the replan interval, so that a false
  /// alarm cannot put off a true one.
  bool has_opened(State& state, Real dt, const PathWatch<V>& watch) const {
    const Real beat = tuning.replan_interval;
    const bool is_due = state.since_plan >= 2 * beat ||
                        (state.since_plan >= beat && state.since_plan - dt * Real(0.999) < beat);
    if (state.since_plan >= 2 * beat)
      state.since_plan = larger(smaller(state.since_plan - beat, beat * Real(1.5)), beat);
    if (!state.may_be_open) return false;
    if (!watch.is_measured()) return state.since_plan >= beat;
    state.may_be_open = !is_due;
    return is_due && watch.could_get_nearer();
  }

  void plan(State& state, const Mover<V>& mover, const Goal<V>& goal,
            const Paths& navigator) const {
    if (state.ticket == 0) {
      // The old path may be followed for a while yet, so its end stays with the goal.
      if (state.status == PathStatus::complete && state.count > 0)
        state.corners[state.count - 1U] += goal.position - state.planned_goal;
      state.is_stale = state.may_be_open = false;
      state.planned_goal = goal.position;
      state.revision = navigator.revision();
      state.trusts_revision = true;
    }
    // A new navigator counts its changes afresh, and may reach the old count while this waits.
    state.revision = smaller(state.revision, navigator.revision());
    std::array<V, State::window> corners = state.corners;
    const bool has_waited = state.ticket != 0;
    const PathRequest<V> request{
        .start = mover.position,
        .goal = state.planned_goal,
        .radius = mover.radius,
        .ignore = {mover.id, goal.id},
        .ticket = state.ticket,
        .urgency = state.status == PathStatus::pending ? Urgency::usual : Urgency::low};
    const PathResult result = navigator.find_path(request, std::span<V>(corners));
    state.wants_plan = result.status == PathStatus::pending;
    state.ticket = state.wants_plan ? result.ticket : 0;
    if (state.wants_plan) return;
    const std::size_t written =
        result.status == PathStatus::no_path ? 0 : smaller(result.count, State::window);
    if (keeps_route(state, mover, std::span<const V>(corners).first(written))) {
      // The old path's end is out of date, so it is dropped, and planned again when it comes near.
      if (state.status == PathStatus::complete) --state.count;
      state.status = PathStatus::truncated;
      state.since_plan = 0;
      return;
    }
    state.is_sound = true;
    const PathWatch<V> watch{state, navigator, mover.radius, request.ignore};
    if (result.status == PathStatus::partial && written > 0 &&
        stays_at_dead_end(state, mover, corners[written - 1])) {
      watch.begin();
      state.since_plan = 0;
      return;
    }
    for (state.count = 0; state.count < written && detail::is_usable(corners[state.count]);
         ++state.count) {
      state.corners[state.count] = corners[state.count];
    }
    state.status = state.count == 0        ? PathStatus::no_path
                   : state.count < written ? PathStatus::partial
                                           : result.status;
    state.next = 0;
    state.leg_start = state.planned_start = mover.position;
    state.since_plan = 0;
    watch.begin();
    if (has_waited) catch_up(state, mover, navigator);
    if (state.is_stale) state.redirect();
    // Corners that are already at hand, such as a nudged start, are no progress.
    const auto progress_so_far = state.stall;
    pass_corners(state, mover, goal, navigator);
    if (!state.is_on_link) state.stall = progress_so_far;
  }

  /// Skips the corners that the body passed while the path was being found.
  void catch_up(State& state, const Mover<V>& mover, const Paths& navigator) const {
    for (std::uint8_t i = 0;
         i + 1 < state.count && !navigator.link_between(state.corners[i], state.corners[i + 1U]);
         ++i) {
      const V abreast = nearest_on_segment(state.corners[i], state.corners[i + 1U], mover.position);
      if (abreast != state.corners[i] && is_within(mover, abreast, mover.radius) &&
          is_on_storey(mover, abreast))
        state.next = static_cast<std::uint8_t>(i + 1);
    }
  }

  /// Whether the body stands at the end of a path that fell short, and a new one ends no nearer.
  /// Two ends that are equally good would otherwise have it step to and fro.
  [[nodiscard]] bool stays_at_dead_end(const State& state, const Mover<V>& mover,
                                       const V& new_end) const {
    if (state.status != PathStatus::partial || state.next + 1 != state.count) return false;
    const V& end = state.corners[state.next];
    return is_within(mover, end, tuning.arrival_radius) &&
           length_of(end - state.planned_goal) <
               length_of(new_end - state.planned_goal) + mover.radius / 4;
  }

  /// Whether to keep to the old way round, because the new one turns back to gain little.
  static bool keeps_route(const State& state, const Mover<V>& mover, std::span<const V> fresh) {
    if (!state.is_sound || state.falls_short() || state.next + 1 >= state.count || fresh.size() < 2)
      return false;
    const V& here = mover.position;
    if (!(dot(fresh[0] - here, state.corners[state.next] - here) < 0)) return false;
    const auto length_by = [&](std::span<const V> way) {
      Real length = length_of(way[0] - here) + length_of(state.planned_goal - way.back());
      for (std::size_t i = 1; i < way.size(); ++i) length += length_of(way[i] - way[i - 1]);
      return length;
    };
    const std::size_t last = state.count - (state.status == PathStatus::complete ? 1U : 0U);
    return length_by(std::span<const V>(state.corners).subspan(state.next, last - state.next)) <
           Real(1.25) * length_by(fresh);
  }
};

}  // namespace thigmo::detail
