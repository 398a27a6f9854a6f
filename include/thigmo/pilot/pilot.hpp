#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/core/screened.hpp>
#include <thigmo/navigation/link.hpp>
#include <thigmo/pilot/config.hpp>
#include <thigmo/pilot/helm.hpp>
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
    if constexpr (Helm::avoids_neighbours) {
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
    const Helm helm{config_};
    Guidance<V> guidance = detail::Router<V>{config_.follower, state.follower, state.journey, mover,
                                             helm.corner_reach(state)}
                               .route(intent, navigator);
    V travel(0);
    if (is_fixed()) [[unlikely]] {
      if (intent.move == Move::go_to && !guidance.has_ended())
        guidance.progress = Progress::unreachable;
      command.velocity -= mover.velocity;
    } else if (intent.move != Move::coast) {
      const V velocity = helm.steer(state, mover, intent, neighbours, guidance, command);
      command.velocity = with_vertical(velocity, mover, command.velocity);
      travel = neighbours.empty() ? detail::unpacked(velocity)
                                  : helm.way_to_face(state, mover, velocity, guidance.course);
    }
    if (!Helm::turns_body || is_fixed()) helm.face(mover, intent, travel, command);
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
  using Helm = detail::Helm<V, Policies, Config>;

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

  Config config_{};
};

using Pilot2 = Pilot<glm::vec2>;
using Pilot3 = Pilot<glm::vec3>;

}  // namespace thigmo
