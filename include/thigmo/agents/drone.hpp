#pragma once

#include <cstdint>
#include <thigmo/agents/detail/agent.hpp>
#include <thigmo/core/events.hpp>
#include <thigmo/perception/nearest_target.hpp>
#include <thigmo/perception/wake_timer.hpp>
#include <thigmo/steering/classic.hpp>
#include <thigmo/steering/keep_distance.hpp>
#include <thigmo/weapons/shot_timer.hpp>
#include <thigmo/weapons/turret.hpp>
#include <thigmo/world/ray_batch.hpp>

namespace thigmo {

template <Vector V>
struct DronePolicies : SteeringPolicies<V> {
  using Targeting = NearestTarget<V>;
  using Seek = KeepDistance<V>;
  using Turret = thigmo::Turret<V>;
  using Trigger = ShotTimer<Scalar<V>>;
};

template <Vector V>
struct ClassicDronePolicies : DronePolicies<V> {
  using Probe = ClassicProbe<V>;
  using Dodge = ClassicDodge<V>;
  using Seek = ClassicSeek<V>;
  using Motor = ClassicMotor<V>;
};

template <class Set, class V>
concept DronePolicySet = SteeringPolicySet<Set, V> && TargetingPolicy<typename Set::Targeting, V> &&
    SeekPolicy<typename Set::Seek, V> && TurretPolicy<typename Set::Turret, V> &&
    TriggerPolicy<typename Set::Trigger, V>;

namespace detail {

/// The types that `BasicDrone` offers as its own.
template <Vector V, class Policies>
struct DroneParts {
  using Real = Scalar<V>;

  struct Config {
    Real radius = Real(0.2);  ///< m. [> 0]
    typename Policies::Probe probe{};
    typename Policies::Separation separation{};
    typename Policies::Dodge dodge{};
    typename Policies::Motor motor{};
    PathFollower<V> follower{};
    typename Policies::Targeting targeting{};
    typename Policies::Seek seek{};
    typename Policies::Turret turret{};
    typename Policies::Trigger trigger{};
    WakeTimer<Real> wake{};

    static void fields(auto& self, auto&& visit) {
      detail::steering_config_fields(self, visit);
      visit("targeting", self.targeting);
      visit("seek", self.seek);
      visit("turret", self.turret);
      visit("trigger", self.trigger);
      visit("wake", self.wake);
    }
  };

  struct State {
    typename Policies::Targeting::State targeting{};
    typename Policies::Probe::State probe{};
    typename Policies::Dodge::State dodge{};
    typename Policies::Turret::State turret{};
    typename Policies::Trigger::State trigger{};
    typename WakeTimer<Real>::State wake{};
    typename PathFollower<V>::State follower{};

    static void fields(auto& self, auto&& visit) {
      detail::steering_state_fields(self, visit);
      visit("targeting", self.targeting);
      visit("turret", self.turret);
      visit("trigger", self.trigger);
      visit("wake", self.wake);
    }
  };

  struct Input {
    Body<V> body = {};
    Items<Target<V>> targets = {};
    Real dt = 0;                     ///< s.
    bool enabled = true;             ///< False while dead or in an editor.
    bool on_screen = true;           ///< It sleeps while this is false.
    Items<Body<V>> neighbours = {};  ///< Other agents to keep apart from.
    bool may_cast = true;            ///< False when a ray budget has none for this agent.
  };

  using Rays = RayBatch<V, 0>;

  struct Command {
    V velocity = V(0);
    V facing = unit_along<V>(Axis::x);  ///< The body's own: only the turret turns.
    Events events = {};
    V aim = unit_along<V>(Axis::x);  ///< Unit; of the turret and its shots.
    Id target = no_id;
    bool arrived = false;  ///< On its ring.
    bool stuck = false;
    bool bad_input = false;  ///< Something non-finite was ignored.
  };
};

}  // namespace detail

/// Flies to a ring round its target, which it need not see, and shoots at it.
template <Vector V, DronePolicySet<V> Policies = DronePolicies<V>>
class BasicDrone : public detail::Agent<BasicDrone<V, Policies>, detail::DroneParts<V, Policies>> {
  using Base = detail::Agent<BasicDrone, detail::DroneParts<V, Policies>>;
  friend Base;

 public:
  using Base::Base;
  using Base::config;
  using typename Base::Command;
  using typename Base::Input;
  using typename Base::Rays;
  using typename Base::State;

  /// The memory of one new drone, asleep.
  [[nodiscard]] State spawn(std::uint64_t seed) const {
    Random random(seed);
    return {.targeting = detail::spawn(config().targeting, random),
            .probe = detail::spawn(config().probe, random),
            .dodge = detail::spawn(config().dodge, random),
            .turret = detail::spawn(config().turret, random),
            .trigger = detail::spawn(config().trigger, random)};
  }

 private:
  THIGMO_INLINE void list(const State& state, const Input& input, const Mover<V>& mover,
                          Rays& rays) const {
    auto wake = state.wake;
    if (input.may_cast && !input.targets.empty() &&
        config().wake.update(wake, input.on_screen, mover.dt)) {
      config().probe.list_rays(state.probe, mover, rays.whiskers);
    }
  }

  template <class N>
  THIGMO_INLINE void act(State& state, const Input& input, const Mover<V>& mover,
                         const Rays& /*rays*/, N& navigator, Command& command) const {
    const auto [target, has_bad_target] =
        config().targeting.choose(state.targeting, mover.position, input.targets);
    command.bad_input |= has_bad_target;
    const bool is_awake = config().wake.update(state.wake, input.on_screen, mover.dt);
    const bool is_active = is_awake && input.enabled && target != nullptr;
    if (config().trigger.update(state.trigger, is_active, mover.dt) && is_active)
      command.events.raise(Event::fired, target->id);
    if (!is_active) return leave_path(state);

    config().turret.track(state.turret, target->position - mover.position, mover.dt);
    const Course<V> course = pursue(state, mover, *target, navigator, command);
    command.velocity = detail::steer(config(), state, mover, input.neighbours, course);
    command.target = target->id;
  }

  static void report(const State& state, Command& command) { command.aim = state.turret.aim; }

  /// Straight for the ring, until that stalls; then along a path until the rest is straight again.
  template <class N>
  THIGMO_INLINE Course<V> pursue(State& state, const Mover<V>& mover, const Target<V>& target,
                                 N& navigator, Command& command) const {
    constexpr bool can_plan = !std::is_same_v<std::remove_const_t<N>, NoNavigator>;
    const Course<V> direct = config().seek.seek(mover, target.position);
    command.arrived = direct.distance <= mover.radius / 4;
    if (direct.distance <= 2 * mover.radius ||
        dot(direct.heading, target.position - mover.position) < 0) {
      leave_path(state);
      return direct;
    }
    if (!can_plan || !state.follower.has_begun()) {
      command.stuck = config().follower.stall.update(state.follower.stall, mover, target.position,
                                                     mover.top_speed);
      if (!can_plan || !command.stuck) return direct;
      state.follower = {};
    }
    const Guidance<V> path = config().follower.follow(
        state.follower, mover, {target.position, direct.speed, target.id}, navigator);
    // Whiskers may still find a gap that is too tight for the navigator.
    const bool falls_short = state.follower.falls_short();
    command.stuck |= falls_short || detail::is_stuck(path);
    if (state.follower.is_on_last_leg()) leave_path(state);
    return falls_short ? direct : path.course;
  }

  static void leave_path(State& state) { state.follower = {}; }
};

using Drone2D = BasicDrone<glm::vec2>;
using ClassicDrone2D = BasicDrone<glm::vec2, ClassicDronePolicies<glm::vec2>>;

}  // namespace thigmo
