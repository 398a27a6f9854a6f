#pragma once

#include <thigmo/core/trigonometry.hpp>
#include <thigmo/navigation/guidance.hpp>
#include <thigmo/pilot/intent.hpp>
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

  /// The velocity that follows the guidance round neighbours and obstacles.
  THIGMO_INLINE V steer(auto& state, const Mover<V>& mover, const Intent<V>& intent,
                        Items<Body<V>> neighbours, Guidance<V>& guidance, auto& command) const {
    const auto& separation = config.separation;
    if constexpr (avoids_neighbours) {
      const auto around = [&]() THIGMO_INLINE_LAMBDA {
        return Surroundings<V>{neighbours,
                               state.probe.obstacles,
                               intent.move == Move::go_to || intent.move == Move::approach,
                               guidance.has_ended(),
                               unpacked(intent.place),
                               !turns_body};
      };
      bool is_alone = false;
      if constexpr (requires { state.separation.is_alone(); })
        is_alone = neighbours.empty() && state.separation.is_alone();
      Course<V> course = unpacked(guidance.course);
      if (!is_alone)
        course = unpacked(separation.steer(state.separation, mover, around(), unpacked(course)));
      V velocity = drive(state, mover, course, command);
      if (!is_alone)
        velocity = unpacked(separation.limit(state.separation, mover, around(), velocity));
      heed(crowd_status(state), state, guidance, command);
      return velocity;
    } else {
      return drive(state, mover, separation.steer(mover, neighbours, guidance.course), command);
    }
  }

  /// Waiting its turn is not being stuck, and resting at a crowded goal is arriving.
  THIGMO_INLINE static void heed(const CrowdStatus& status, auto& state, Guidance<V>& guidance,
                                 auto& command) {
    command.crowd_hint = status.hint;
    if (!status.is_queuing && !status.has_settled) [[likely]]
      return;
    state.follower.stall = {};
    if (guidance.progress == Progress::stuck || guidance.progress == Progress::timed_out)
      guidance.progress = Progress::under_way;
    if (!status.has_settled) return;
    guidance.progress = Progress::arrived;
    guidance.course.speed = 0;
  }

  THIGMO_INLINE V drive(auto& state, const Mover<V>& mover, Course<V> course, auto& command) const {
    const Obstacles<V>& obstacles = state.probe.obstacles;
    course = config.dodge.steer(state.dodge, mover, obstacles, course);
    course.speed *= larger(static_cast<Real>(config.probe.confidence(state.probe)), 0);
    V velocity(0);
    if constexpr (turns_body) {
      const Motion<V> motion = config.motor.drive_and_turn(mover, obstacles, course);
      velocity = motion.velocity;
      command.facing = motion.facing;
    } else {
      velocity = config.motor.drive(mover, obstacles, course);
    }
    if (length_squared(velocity) * squared(4 * mover.dt) <= squared<Real>(config.probe.length))
        [[likely]]
      return velocity;
    return within_probed(mover, velocity);
  }

  /// In a crowd a body faces the way that it wants to go, not each sidestep and shuffle.
  [[nodiscard]] THIGMO_INLINE V way_to_face(const auto& state, const Mover<V>& mover,
                                            const V& velocity, const Course<V>& wanted) const {
    const Real ahead = dot(velocity, wanted.heading);
    Real speed = wanted.speed;
    if (crowd_status(state).is_shuffling || (avoids_neighbours && ahead < 0)) {
      if (dot(mover.facing, wanted.heading) > Real(0.3)) speed = 0;
    } else if (!avoids_neighbours || 4 * ahead * magnitude(ahead) < length_squared(velocity)) {
      return unpacked(velocity);
    }
    // Close to a corner, the way to it swings about.
    return wanted.heading * (wanted.distance < 2 * mover.radius ? 0 : speed);
  }

  /// Neither a vehicle nor a body in a crowd can be held to the very corners of its path.
  [[nodiscard]] THIGMO_INLINE Real corner_reach(const auto& state) const {
    return turns_body ? 2 * config.radius : crowd_status(state).is_shuffling ? config.radius : 0;
  }

  [[nodiscard]] THIGMO_INLINE CrowdStatus crowd_status(const auto& state) const {
    if constexpr (avoids_neighbours && requires { config.separation.status(state.separation); }) {
      return config.separation.status(state.separation);
    } else {
      return {};
    }
  }

  /// After a time spike the step must stay within the whiskers, even midway between two of them. At
  /// ordinary tick rates the sweep counts too, and speed that the game gave the body plays out.
  [[nodiscard]] THIGMO_RARE V within_probed(Mover<V> mover, V velocity) const {
    const Real speed = mover.dt < Real(0.1) ? length_of(mover.velocity) : 0;
    Real reach = config.probe.length;
    if constexpr (requires { config.probe.sweep_length(mover, speed); }) {
      if (speed > 0) reach = config.probe.sweep_length(mover, speed);
    }
    const Real step = larger(reach * Real(0.7) - mover.radius, reach / 4);
    return is_usable(velocity) ? limited(velocity, larger(step / mover.dt, speed)) : V(0);
  }

  /// Turns the body as the intent says, or else the way that it travels.
  THIGMO_INLINE void face(const Mover<V>& mover, const Intent<V>& intent, const V& travel,
                          auto& command) const {
    V towards = travel;
    Real least = smaller(mover.radius / 4, mover.top_speed * Real(0.06));
    if (intent.look != Look::none) {
      towards = intent.look_from(mover.position);
      least = intent.look == Look::at_place ? mover.radius / 4 : 0;
    } else if constexpr (requires { Config::keeps_facing; }) {
      return;
    }
    const auto wanted = polar(flattened(towards, mover.up));
    if (wanted.length > least) {
      command.facing =
          turned_towards(mover.facing, wanted.direction, config.turn_rate * mover.dt, mover.up);
    }
  }
};

}  // namespace thigmo::detail
