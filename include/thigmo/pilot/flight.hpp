#pragma once

#include <array>
#include <optional>
#include <thigmo/pilot/helm.hpp>
#include <thigmo/pilot/ledges.hpp>
#include <thigmo/pilot/orders.hpp>
#include <thigmo/pilot/pacer.hpp>
#include <thigmo/pilot/progress.hpp>
#include <thigmo/pilot/router.hpp>

namespace thigmo::detail {

/// Starts a command as the one that changes nothing.
template <Vector V>
THIGMO_INLINE void begin_command(const Body<V>& body, const Mover<V>& mover, bool can_move,
                                 bool has_bad_input, auto& command) {
  command.velocity = body.velocity;
  command.facing = mover.facing;
  command.bad_input = has_bad_input;
  if (can_move) [[likely]]
    return;
  command.crowd_hint = body.crowd_hint;
  if (!is_usable(body.velocity)) command.velocity = V(0);
}

/// The corner of its path that a pilot heads for, or else the place that it was last sent to.
[[nodiscard]] THIGMO_INLINE auto next_corner_of(const auto& state) {
  const auto& path = state.follower;
  return path.next < path.count ? path.corners[path.next] : state.journey.goal;
}

/// m from its place at which an intent is met. An `approach` shows that by where its course ends,
/// which is worth working out only in company.
template <Vector V>
[[nodiscard]] THIGMO_INLINE Scalar<V> stand_off_of(const Intent<V>& intent, const Mover<V>& mover,
                                                   bool has_company) {
  if (!has_company || intent.move != Move::approach) return intent.stand_off;
  const V end = mover.position + intent.course.heading * intent.course.distance;
  return larger(intent.stand_off, length_of(flattened(intent.place - end, mover.up)));
}

/// Forgets what it felt across a link that is done, or it would dodge the door that it has just
/// opened. It keeps the door's frame, which the probe could miss as the body sets off.
template <Vector V>
THIGMO_RARE void forget_door(Obstacles<V>& obstacles, const Mover<V>& mover,
                             const std::array<V, 2>& link) {
  const V way = flattened(link[1] - link[0], mover.up);
  ObstacleLanes<V>::forget_if(obstacles, [&](const V& point) {
    const V offset = flattened(point - link[0], mover.up);
    return length_of(offset - nearest_on_segment(V(0), way, offset)) < mover.radius;
  });
}

/// Turns an intent into a command: the router gives a course, and the helm flies it.
template <Vector V, class Policies, class Config>
struct Flight {
  using Real = Scalar<V>;

  /// `mover.dt` is the time since the last decision, and becomes `dt`, that of this tick.
  template <class N>
  THIGMO_RARE static void fly(const Config& config, auto& state, Mover<V>& mover, Real dt,
                              const Intent<V>& intent, const Items<Body<V>>& neighbours,
                              auto& command, N navigator) {
    set_speed(config, mover, intent);
    const TheHelm helm{config,
                       neighbours,
                       intent.move == Move::go_to || intent.move == Move::approach,
                       intent.stands_firm,
                       TheHelm::has_nobody_to_heed(state, neighbours),
                       stand_off_of(intent, mover, !neighbours.empty())};
    const auto link_ends = is_no_navigator<N> ? std::nullopt : ends_of_link(state.follower);
    const Guidance<V> guidance =
        Router<V>{config.follower, state.follower, state.journey, mover, helm.corner_reach(state)}
            .route(intent, navigator);
    if (link_ends && !state.follower.is_on_link)
      forget_door(state.probe.obstacles, mover, *link_ends);
    const bool coasts = intent.move == Move::coast;
    Course<V> course{V(0)};
    CrowdStatus crowd;
    bool minds_ledges = false;
    std::optional<V> ledge;
    if constexpr (WalkerConfig<Config, V> && !is_no_navigator<N>) {
      // On a link, the game moves the body.
      minds_ledges =
          navigator.knows_ledges() && mover.up != V(0) && !coasts && !state.follower.is_on_link;
      if (minds_ledges)
        ledge =
            note_ledge(mover, state.journey, state.probe.obstacles, navigator, !neighbours.empty());
    }
    if (!is_fixed(config) && !coasts) [[likely]] {
      course = helm.steer(state, mover, guidance);
      if (!helm.is_alone) crowd = helm.crowd_status(state);
      // A queue is no reason to plan again, but in a long jam the path may have gone out of date.
      const bool is_due_a_plan =
          crowd.is_jammed && state.follower.since_plan > 2 * config.follower.timeout;
      if ((crowd.is_queuing && !is_due_a_plan) || crowd.has_settled) state.follower.stall = {};
    }
    const Progress progress = progress_of(guidance.progress, intent.move, is_fixed(config), crowd);
    state.journey.progress = progress;
    report_progress(progress, command);
    if constexpr (!is_no_navigator<N>)
      command.link = config.follower.link(state.follower, navigator);

    mover.dt = dt;
    const V velocity =
        move(state, mover, helm, coasts, course, progress, state.probe.obstacles, command);
    if (ledge) {
      const V level = flattened(command.velocity, mover.up);
      command.velocity += short_of_ledge(mover, level, *ledge) - level;
    }
    const V towards = intent.look != Look::none
                          ? intent.look_towards
                          : helm.way_to_face(crowd, mover, velocity, guidance.course);
    helm.face(mover, intent.look, towards, command);

    Decision<V>& decision = state.journey.decision;
    if (!(config.think_interval > 0)) return decision.drop();
    decision.course = unpacked(course);
    decision.look = intent.look;
    decision.look_towards = towards;
    decision.top_speed = mover.top_speed;
    decision.progress = progress;
    decision.coasts = coasts;
    decision.has_goal = helm.has_goal;
    decision.stands_firm = intent.stands_firm;
    decision.bound_for = coasting_point(mover.position, command.velocity, dt);
    start_clock(config, decision, mover, state.probe.obstacles, !neighbours.empty());
    decision.is_near_obstacle |= TheHelm::turns_body;
    // It must look again before it has crossed the ground that is known to be safe.
    if (minds_ledges)
      decision.lasts =
          ledge ? 0 : smaller(decision.lasts, mover.radius / (mover.top_speed + negligible<Real>));
  }

  /// Flies the last decision for one more tick.
  THIGMO_INLINE static void carry_on(const Config& config, auto& state, const Body<V>& body,
                                     Real dt, const Items<Body<V>>& neighbours, auto& command) {
    Decision<V>& decision = state.journey.decision;
    Mover<V> mover = mover_of(config, body, dt);
    mover.top_speed = decision.top_speed;
    command.velocity = body.velocity;
    command.facing = body.facing;
    const TheHelm helm{config, neighbours, decision.has_goal, decision.stands_firm,
                       TheHelm::has_nobody_to_heed(state, neighbours)};
    const V velocity =
        move(state, mover, helm, decision.coasts, decision.course, decision.progress,
             decision.is_near_obstacle ? state.probe.obstacles : no_obstacles, command);
    const bool faces_travel = decision.look == Look::none && neighbours.empty();
    helm.face(mover, decision.look, faces_travel ? velocity : decision.look_towards, command);
    report_progress(decision.progress, command);
    decision.bound_for = coasting_point(body.position, command.velocity, dt);
    decision.age += dt;
  }

 private:
  using TheHelm = Helm<V, Policies, Config>;

  static inline const Obstacles<V> no_obstacles{};

  /// Sets the command's velocity, and returns the part of it that the body drives. The rest is a
  /// walker's vertical speed, which stays the game's.
  THIGMO_INLINE static V move(auto& state, const Mover<V>& mover, const TheHelm& helm, bool coasts,
                              const Course<V>& course, Progress progress,
                              const Obstacles<V>& obstacles, auto& command) {
    const Config& config = helm.config;
    if (is_fixed(config) || coasts) [[unlikely]] {
      if (is_fixed(config)) command.velocity -= mover.velocity;
      return V(0);
    }
    const V travel = helm.drive(state, mover, obstacles, course, progress, command);
    if constexpr (WalkerConfig<Config, V>) {
      command.velocity = flattened(travel, mover.up) + (command.velocity - mover.velocity);
    } else {
      command.velocity = travel;
    }
    return travel;
  }
};

}  // namespace thigmo::detail
