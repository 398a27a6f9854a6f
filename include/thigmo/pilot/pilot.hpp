#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/core/screened.hpp>
#include <thigmo/core/trigonometry.hpp>
#include <thigmo/navigation/link.hpp>
#include <thigmo/pilot/config.hpp>
#include <thigmo/pilot/intent.hpp>
#include <thigmo/pilot/journey.hpp>

namespace thigmo {

/// A body and a time step, screened once for everything that steers by them.
template <Vector V>
struct CheckedBody {
  Mover<V> mover;
  bool can_move = false;  ///< False in a pause, and for a bad position, velocity or time step.
  bool has_bad_input = false;
};

/// What a pilot wants of the body. Every agent's command has these members.
template <Vector V>
struct PilotCommand {
  V velocity =
      V(0);  ///< A 3D walker's vertical part is the body's own, so gravity stays the game's.
  V facing = unit_along<V>(Axis::x);
  bool arrived = false;
  bool stuck = false;
  bool bad_input = false;            ///< Something non-finite was ignored.
  bool unreachable = false;          ///< It can get no nearer to the place that it was going to.
  CrowdHint crowd_hint = {};         ///< Copy it to the body.
  std::optional<Link<V>> link = {};  ///< A step for the game to perform, which it waits for.
};

/// Moves a body as an intent asks: along paths, past neighbours and clear of walls. `Tuning` may be
/// any struct with the members that `pilot_config_fields` lists, and likewise a state or a command.
template <Vector V, SteeringPolicySet<V> Policies = SteeringPolicies<V>,
          class Tuning = PilotConfig<V, Policies>>
class Pilot {
 public:
  using Real = Scalar<V>;
  using Config = Tuning;
  using State = PilotState<V, Policies>;
  using Command = PilotCommand<V>;

  struct Input {
    Body<V> body = {};
    Intent<V> intent = {};  ///< With no move, it holds.
    Real dt = 0;            ///< s.
    Items<Body<V>> neighbours = {};
  };

  Pilot() = default;
  /// Check the config with `validate` first.
  explicit Pilot(const Config& config) : config_(config) {}

  [[nodiscard]] const Config& config() const { return config_; }

  /// The memory of one new body.
  template <class Memory = State>
  [[nodiscard]] Memory spawn(std::uint64_t seed) const {
    Random random(seed);
    Memory state;
    seed_state(state, random);
    return state;
  }

  /// Seeds the pilot's part of a state.
  void seed_state(auto& state, Random& random) const {
    state.probe = spawn_state(config_.probe, random);
    state.dodge = spawn_state(config_.dodge, random);
    if constexpr (avoids_neighbours) {
      // From a copy, so that what is seeded next does not depend on this slot.
      Random copy(~std::uint64_t{Random(random).next()});
      state.separation = spawn_state(config_.separation, copy);
    }
  }

  /// All of the steps below, for a body with no mind.
  template <class W, class N = NoNavigator>
  Command tick(auto& state, const Input& input, const W& world, N&& navigator = {}) const {
    CheckedBody<V> body = check(input.body, input.dt);
    Command command;
    coast(input.body, body, command);
    if (!body.can_move) return command;
    Fan<V> fan;
    list_rays(state, body.mover, fan);
    raycast_fan(world, fan);
    take_hits(state, body.mover, fan);
    const bool is_usable = input.intent.is_usable();
    command.bad_input |=
        !is_usable || fan.has_bad_hit() || Screened<Body<V>>(input.neighbours).has_bad_item();
    fly(state, body.mover, is_usable ? input.intent : Intent<V>{}, input.neighbours, command,
        navigator);
    return command;
  }

  /// The mover that the other steps take.
  [[nodiscard]] THIGMO_INLINE CheckedBody<V> check(const Body<V>& body, Real dt) const {
    const V up = walking_up();
    CheckedBody<V> checked{{body.position, math::flattened(body.velocity, up), body.facing, body.id,
                            config_.radius, config_.motor.top_speed, config_.motor.thrust, dt, up}};
    checked.can_move =
        detail::is_usable(checked.mover) && (dimensions<V> == 2 || math::is_usable(body.velocity));
    if constexpr (can_walk) checked.mover.position += up * config_.whisker_height;
    if (checked.can_move && math::magnitude(math::length_squared(body.facing) - 1) < Real(1e-5))
        [[likely]]
      return checked;
    const bool is_pause = dt >= 0 && dt <= math::negligible<Real>;
    checked.has_bad_input = !math::is_usable(body.position) || !math::is_usable(body.velocity) ||
                            !math::is_usable(body.facing) || (!checked.can_move && !is_pause);
    checked.mover.facing =
        math::polar(math::is_usable(body.facing) ? body.facing : V(0),
                    up == V(0) ? unit_along<V>(Axis::x) : math::perpendicular(up))
            .direction;
    return checked;
  }

  /// Starts a command as the one that changes nothing.
  THIGMO_INLINE static void coast(const Body<V>& body, const CheckedBody<V>& checked,
                                  auto& command) {
    command.velocity = checked.can_move || math::is_usable(body.velocity) ? body.velocity : V(0);
    command.facing = checked.mover.facing;
    command.bad_input = checked.has_bad_input;
    if (!checked.can_move) command.crowd_hint = body.crowd_hint;
  }

  /// Adds the whiskers that are due to an empty fan.
  THIGMO_INLINE void list_rays(const auto& state, const Mover<V>& mover, Fan<V>& fan) const {
    if (!is_fixed()) config_.probe.list_rays(state.probe, mover, fan);
  }

  /// Call on every tick, with an empty fan if no rays were cast.
  THIGMO_INLINE void take_hits(auto& state, const Mover<V>& mover, const Fan<V>& fan) const {
    config_.probe.take_hits(state.probe, mover, fan);
  }

  /// Makes the intent's speed, if it has one, the top speed for this tick.
  THIGMO_INLINE void set_speed(Mover<V>& mover, const Intent<V>& intent) const {
    if (intent.has_speed && !is_fixed()) mover.top_speed = intent.speed;
  }

  /// Fills in a coasting command from a usable intent. Its progress is left in `state.journey`.
  template <class N = NoNavigator>
  THIGMO_INLINE void fly(auto& state, Mover<V>& mover, const Intent<V>& intent,
                         Items<Body<V>> neighbours, auto& command, N&& navigator = {}) const {
    set_speed(mover, intent);
    Guidance<V> guidance = detail::Router<V>{config_.follower, state.follower, state.journey, mover,
                                             corner_reach(state)}
                               .route(intent, navigator);
    V travel(0);
    if (is_fixed()) [[unlikely]] {
      if (intent.move == Move::go_to && !guidance.has_ended())
        guidance.progress = Progress::unreachable;
      command.velocity -= mover.velocity;
    } else if (intent.move != Move::coast) {
      const V velocity = steer(state, mover, intent, neighbours, guidance, command);
      command.velocity = with_vertical(velocity, mover, command.velocity);
      travel = neighbours.empty() ? detail::unpacked(velocity)
                                  : way_to_face(state, mover, velocity, guidance.course);
    }
    if (!turns_body || is_fixed()) face(mover, intent, travel, command);
    state.journey.progress = guidance.progress;
    command.arrived = guidance.progress == Progress::arrived;
    command.stuck = guidance.is_stuck();
    command.unreachable = guidance.progress > Progress::arrived;
    if constexpr (ReportsLinks<std::remove_cvref_t<N>, V>)
      command.link = config_.follower.link(state.follower, navigator);
  }

  /// The corner of its path that it heads for, or else the place that it was last sent to.
  [[nodiscard]] static V next_corner(const auto& state) {
    const auto& path = state.follower;
    return path.next < path.count ? path.corners[path.next] : state.journey.goal;
  }

 private:
  // The classic drone keeps to the soft push.
  static constexpr bool avoids_neighbours =
      AvoidancePolicy<typename Policies::Separation, V> && !requires {
    Policies::soft_separation;
  };
  static constexpr bool turns_body = TurningMotor<typename Policies::Motor, V>;
  static constexpr bool can_walk = dimensions<V> == 3 && requires(Config config) {
    config.whisker_height;
  };

  [[nodiscard]] bool is_fixed() const { return config_.motor.top_speed <= 0; }

  [[nodiscard]] THIGMO_INLINE V walking_up() const {
    if constexpr (!can_walk) {
      return V(0);
    } else if constexpr (requires { config_.walks; }) {
      return config_.walks ? unit_along<V>(config_.up) : V(0);
    } else {
      return unit_along<V>(config_.up);
    }
  }

  THIGMO_INLINE static V with_vertical(const V& travel, const Mover<V>& mover, const V& own) {
    return can_walk ? math::flattened(travel, mover.up) + (own - mover.velocity) : travel;
  }

  /// The velocity that follows the guidance round neighbours and obstacles.
  THIGMO_INLINE V steer(auto& state, const Mover<V>& mover, const Intent<V>& intent,
                        Items<Body<V>> neighbours, Guidance<V>& guidance, auto& command) const {
    const auto& separation = config_.separation;
    if constexpr (avoids_neighbours) {
      const bool has_goal = intent.move == Move::go_to || intent.move == Move::approach;
      const Surroundings<V> around{
          neighbours,           state.probe.obstacles,          has_goal,
          guidance.has_ended(), detail::unpacked(intent.place), !turns_body};
      const Course<V> course = separation.steer(state.separation, mover, around, guidance.course);
      const V velocity =
          separation.limit(state.separation, mover, around, drive(state, mover, course, command));
      const CrowdStatus status = crowd_status(state);
      command.crowd_hint = status.hint;
      if (status.is_queuing || status.has_settled) [[unlikely]] {
        state.follower.stall = {};
        if (guidance.progress == Progress::stuck || guidance.progress == Progress::timed_out)
          guidance.progress = Progress::under_way;
        if (status.has_settled) guidance = {{mover.facing}, Progress::arrived};
      }
      return velocity;
    } else {
      return drive(state, mover, separation.steer(mover, neighbours, guidance.course), command);
    }
  }

  THIGMO_INLINE V drive(auto& state, const Mover<V>& mover, Course<V> course, auto& command) const {
    const Obstacles<V>& obstacles = state.probe.obstacles;
    course = config_.dodge.steer(state.dodge, mover, obstacles, course);
    course.speed *= math::larger(static_cast<Real>(config_.probe.confidence(state.probe)), 0);
    V velocity(0);
    if constexpr (turns_body) {
      const Motion<V> motion = config_.motor.drive_and_turn(mover, obstacles, course);
      velocity = motion.velocity;
      command.facing = motion.facing;
    } else {
      velocity = config_.motor.drive(mover, obstacles, course);
    }
    if (math::length_squared(velocity) * math::squared(4 * mover.dt) <=
        math::squared<Real>(config_.probe.length)) [[likely]]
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
    } else if (!avoids_neighbours ||
               4 * ahead * math::magnitude(ahead) < math::length_squared(velocity)) {
      return detail::unpacked(velocity);
    }
    // Close to a corner, the way to it swings about.
    return wanted.heading * (wanted.distance < 2 * mover.radius ? 0 : speed);
  }

  /// Neither a vehicle nor a body in a crowd can be held to the very corners of its path.
  [[nodiscard]] THIGMO_INLINE Real corner_reach(const auto& state) const {
    return turns_body ? 2 * config_.radius : crowd_status(state).is_shuffling ? config_.radius : 0;
  }

  [[nodiscard]] THIGMO_INLINE CrowdStatus crowd_status(const auto& state) const {
    if constexpr (avoids_neighbours && requires { config_.separation.status(state.separation); }) {
      return config_.separation.status(state.separation);
    } else {
      return {};
    }
  }

  /// After a time spike the step must stay within the whiskers, even midway between two of them. At
  /// ordinary tick rates the sweep counts too, and speed that the game gave the body plays out.
  [[nodiscard]] THIGMO_RARE V within_probed(Mover<V> mover, V velocity) const {
    const Real speed = mover.dt < Real(0.1) ? math::length_of(mover.velocity) : 0;
    Real reach = config_.probe.length;
    if constexpr (requires { config_.probe.sweep_length(mover, speed); }) {
      if (speed > 0) reach = config_.probe.sweep_length(mover, speed);
    }
    const Real step = math::larger(reach * Real(0.7) - mover.radius, reach / 4);
    return math::is_usable(velocity) ? math::limited(velocity, math::larger(step / mover.dt, speed))
                                     : V(0);
  }

  /// Turns the body as the intent says, or else the way that it travels.
  THIGMO_INLINE void face(const Mover<V>& mover, const Intent<V>& intent, const V& travel,
                          auto& command) const {
    V towards = travel;
    Real least = math::smaller(mover.radius / 4, mover.top_speed * Real(0.06));
    if (intent.look != Look::none) {
      towards = intent.look_from(mover.position);
      least = intent.look == Look::at_place ? mover.radius / 4 : 0;
    } else if constexpr (requires { Config::keeps_facing; }) {
      return;
    }
    const auto wanted = math::polar(math::flattened(towards, mover.up));
    if (wanted.length > least) {
      command.facing = math::turned_towards(mover.facing, wanted.direction,
                                            config_.turn_rate * mover.dt, mover.up);
    }
  }

  Config config_{};
};

using Pilot2 = Pilot<glm::vec2>;
using Pilot3 = Pilot<glm::vec3>;

}  // namespace thigmo
