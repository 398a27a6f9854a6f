#pragma once

#include <thigmo/core/trigonometry.hpp>
#include <thigmo/navigation/guidance.hpp>
#include <thigmo/navigation/path_state.hpp>
#include <thigmo/pilot/frame.hpp>
#include <thigmo/pilot/policies.hpp>

namespace thigmo::detail {

/// Turns a course into a velocity and a facing, through the separation, the dodge and the motor.
template <Vector V, class Policies, class Config>
struct Helm {
  using Real = Scalar<V>;

  // The classic drone keeps to the soft push.
  static constexpr bool avoids_neighbours =
      AvoidancePolicy<typename Policies::Separation, V> && !requires {
    requires Policies::soft_separation;
  };
  static constexpr bool turns_body = TurningMotor<typename Policies::Motor, V>;

  const Config& config;
  const Items<Body<V>>& neighbours;
  bool has_goal;
  bool stands_firm;
  bool is_alone;       ///< Whether the separation can be skipped: see `has_nobody_to_heed`.
  Real stand_off = 0;  ///< m.

  /// No neighbour, and nothing to finish from an earlier meeting.
  [[nodiscard]] THIGMO_INLINE static bool has_nobody_to_heed(const auto& state,
                                                             Items<Body<V>> neighbours) {
    if constexpr (requires { state.separation.is_alone(); }) {
      return neighbours.empty() && state.separation.is_alone();
    } else {
      return false;
    }
  }

  /// Bends the guidance's course round neighbours and obstacles.
  THIGMO_INLINE Course<V> steer(auto& state, const Mover<V>& mover,
                                const Guidance<V>& guidance) const {
    Course<V> course = unpacked(guidance.course);
    if constexpr (turns_body) {
      if (is_parked(mover, surroundings(state, guidance.progress), course)) course = {mover.facing};
    }
    if constexpr (!avoids_neighbours) {
      course = config.separation.steer(mover, neighbours, course);
    } else if (!is_alone) {
      course = unpacked(config.separation.steer(
          state.separation, mover, surroundings(state, guidance.progress), unpacked(course)));
    }
    if (stands_firm && course.speed == 0) return course;
    if constexpr (turns_body) {
      course = config.dodge.steer(
          state.dodge, mover,
          with_neighbours(mover, surroundings(state, guidance.progress), guidance.course.heading),
          course);
    } else {
      course = config.dodge.steer(state.dodge, mover, state.probe.obstacles, course);
    }
    course.speed *= larger(static_cast<Real>(config.probe.confidence(state.probe)), 0);
    return course;
  }

  /// The velocity that flies a course for one tick, and hits nothing that is known.
  THIGMO_INLINE V drive(auto& state, const Mover<V>& mover, const Obstacles<V>& obstacles,
                        const Course<V>& course, Progress progress, auto& command) const {
    V velocity(0);
    if constexpr (turns_body) {
      const Motion<V> motion = config.motor.drive_and_turn(
          mover, with_neighbours(mover, surroundings(state, progress), course.heading), course);
      velocity = motion.velocity;
      command.facing = motion.facing;
    } else {
      velocity = config.motor.drive(mover, obstacles, course);
    }
    const V driven = velocity;
    if (!(length_squared(velocity) * squared(4 * mover.dt) <= squared<Real>(config.probe.length)))
        [[unlikely]]
      velocity = within_probed(mover, velocity);
    if constexpr (avoids_neighbours) {
      command.crowd_hint = crowd_status(state).hint;
      if (!is_alone)
        velocity = config.separation.limit(state.separation, mover, surroundings(state, progress),
                                           velocity);
    }
    if constexpr (turns_body)
      command.facing = turn_as_rolled(mover, command.facing, driven, velocity);
    return velocity;
  }

  /// How the body stands among its neighbours after `steer`.
  [[nodiscard]] THIGMO_INLINE CrowdStatus crowd_status(const auto& state) const {
    if constexpr (avoids_neighbours && requires { config.separation.status(state.separation); }) {
      return config.separation.status(state.separation);
    } else {
      return {};
    }
  }

  /// In a crowd a body faces the way that it wants to go, not each sidestep and shuffle.
  [[nodiscard]] THIGMO_INLINE V way_to_face(const CrowdStatus& crowd, const Mover<V>& mover,
                                            const V& velocity, const Course<V>& wanted) const {
    if (neighbours.empty()) return velocity;
    const Real ahead = dot(velocity, wanted.heading);
    Real speed = crowd.has_settled ? 0 : wanted.speed;
    if (crowd.is_shuffling || (avoids_neighbours && ahead < 0)) {
      if (dot(mover.facing, wanted.heading) > Real(0.3)) speed = 0;
    } else if (4 * ahead * magnitude(ahead) < length_squared(velocity) || !avoids_neighbours) {
      return velocity;
    }
    // Close to a corner, the way to it swings about. In a queue, the corner may be a few steps
    // back, where it rejoins its path, and that is not worth turning round for.
    const Real near_corner = mover.radius * (crowd.is_shuffling ? 6 : 2);
    return wanted.heading * (wanted.distance < near_corner ? 0 : speed);
  }

  /// Neither a vehicle nor a body in a crowd can be held to the very corners of its path.
  [[nodiscard]] THIGMO_INLINE Real corner_reach(const auto& state) const {
    return turns_body                                      ? 2 * config.radius
           : !is_alone && crowd_status(state).is_shuffling ? config.radius
                                                           : 0;
  }

  /// Turns the body as `look` says. If that is `none`, `towards` is the way that it travels.
  THIGMO_INLINE void face(const Mover<V>& mover, Look look, V towards, auto& command) const {
    // A vehicle's motor has turned it already.
    if constexpr (turns_body) {
      if (!is_fixed(config)) return;
    }
    Real least = smaller(mover.radius / 4, mover.top_speed * Real(0.06));
    if (look != Look::none) {
      if (look == Look::at_place) towards -= mover.position;
      least = look == Look::at_place ? mover.radius / 4 : 0;
    } else if constexpr (requires { Config::keeps_facing; }) {
      return;
    }
    const auto wanted = polar(flattened(towards, mover.up));
    if (wanted.length > least) {
      command.facing =
          turned_towards(mover.facing, wanted.direction, config.turn_rate * mover.dt, mover.up);
    }
  }

 private:
  [[nodiscard]] THIGMO_INLINE Surroundings<V> surroundings(const auto& state,
                                                           Progress progress) const {
    const PathState<V>& path = state.follower;
    // One that waits for a path or at a link has not taken its goal.
    const bool is_bound = has_goal && progress != Progress::waiting;
    Surroundings<V> around{
        .neighbours = neighbours,
        .obstacles = state.probe.obstacles,
        .has_goal = is_bound,
        .has_arrived = progress == Progress::arrived || progress == Progress::unreachable,
        .goal = has_goal ? state.journey.goal : V(0),
        .can_strafe = !turns_body,
        .is_way_known = path.status != PathStatus::truncated,
        .stands_firm = stands_firm,
        .storey_height = config.follower.storey_height,
        .stand_off = stand_off};
    if (is_bound && path.falls_short())
      around.dead_end = path.count > 0 ? path.corners[path.count - 1U] : path.planned_start;
    return around;
  }

  /// Among others or by a wall, a vehicle would need many moves to gain the last few centimetres.
  [[nodiscard]] static bool is_parked(const Mover<V>& mover, const Surroundings<V>& around,
                                      const Course<V>& course) {
    if (!around.has_arrived || course.distance >= 2 * mover.radius) return false;
    bool is_cramped = !around.neighbours.empty();
    around.obstacles.for_each([&](const V& point) {
      is_cramped |= length_of(flattened(point - mover.position, mover.up)) < 3 * mover.radius;
    });
    return is_cramped;
  }

  /// A vehicle that a limit has slowed turns that much less, unless it can turn on the spot.
  [[nodiscard]] V turn_as_rolled(const Mover<V>& mover, const V& facing, const V& driven,
                                 const V& allowed) const {
    if constexpr (requires { config.motor.spin_rate; }) {
      if (config.motor.spin_rate > 0) return facing;
    }
    if (length_squared(allowed) >= length_squared(driven)) return facing;
    const Real share = length_of(allowed) / length_of(driven);
    return turned_towards(mover.facing, facing, angle_between(mover.facing, facing) * share,
                          mover.up);
  }

  /// Caps the speed, so that a long tick cannot carry the body past what its whiskers have felt. In
  /// a tick of ordinary length, speed that the game gave the body is kept.
  [[nodiscard]] THIGMO_RARE V within_probed(const Mover<V>& mover, V velocity) const {
    const Real speed = mover.dt < Real(0.1) ? length_of(mover.velocity) : 0;
    Real reach = config.probe.length;
    if constexpr (requires { config.probe.sweep_length(mover, speed); }) {
      if (speed > 0) reach = config.probe.sweep_length(mover, speed);
    }
    const Real step = larger(reach * Real(0.7) - mover.radius, reach / 4);
    return is_usable(velocity) ? limited(velocity, larger(step / mover.dt, speed)) : V(0);
  }
};

}  // namespace thigmo::detail
