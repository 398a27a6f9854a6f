#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/agents/policies.hpp>
#include <thigmo/behaviours/vantage.hpp>
#include <thigmo/core/events.hpp>
#include <thigmo/core/wake_timer.hpp>
#include <thigmo/pilot/pilot.hpp>
#include <thigmo/steering/classic.hpp>
#include <thigmo/steering/keep_distance.hpp>
#include <thigmo/weapons/gunnery.hpp>
#include <thigmo/weapons/shot_timer.hpp>
#include <thigmo/weapons/turret.hpp>
#include <thigmo/world/ray_batch.hpp>

// The 2D drone's policies, config, state, input and command.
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
  /// Neighbours only push it, and it may overlap them.
  static constexpr bool soft_separation = true;
};

template <class Set, class V>
concept DronePolicySet = SteeringPolicySet<Set, V> && TargetingPolicy<typename Set::Targeting, V> &&
    SeekPolicy<typename Set::Seek, V> && TurretPolicy<typename Set::Turret, V> &&
    TriggerPolicy<typename Set::Trigger, V>;

/// What a gunner drone last found of its line of fire.
enum class FiringLine : std::uint8_t {
  none,      ///< It was asleep, or had no target.
  clear,     ///< To the target that it prefers.
  to_rival,  ///< Only to another.
  shut,
};

/// The types that `BasicDrone` offers as its own.
template <Vector V, class Policies>
struct DroneTypes {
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
    Real turn_rate = degrees(Real(360));  ///< rad/s; of the body, when it is told to look. [> 0]
    /// Whether it fires only as `gunnery` allows, moves to get a line, and rests with no target.
    bool is_gunner = false;
    Gunnery<V> gunnery{};
    /// s between decisions; 0 is every tick. See `paced`. [0, 1]
    Real think_interval = 0;

    /// A drone that wastes no shot. Set `gunnery.projectile_speed` to your game's.
    [[nodiscard]] static Config gunner() {
      Config config;
      config.is_gunner = true;
      config.gunnery.projectile_speed = 15;
      if constexpr (requires { config.trigger.saves_shot; }) config.trigger.saves_shot = true;
      return config;
    }

    /// Its turret aims, so the pilot does not turn the body the way that it flies.
    static constexpr bool keeps_facing = true;

    static void fields(auto& self, auto&& visit) {
      pilot_config_fields(self, visit);
      visit("targeting", self.targeting);
      visit("seek", self.seek);
      visit("turret", self.turret);
      visit("trigger", self.trigger);
      visit("wake", self.wake);
      visit("is_gunner", self.is_gunner);
      visit("gunnery", self.gunnery);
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
    Journey<V> journey{};
    SeparationState<V, Policies> separation{};
    typename Vantage<V>::State vantage{};
    std::uint16_t rival = 0;  ///< The index of the target to try when a gunner's line is shut.
    FiringLine line = FiringLine::none;
    V sight_line = V(0);  ///< m; from the turret to what it turns to, or zero.

    static void fields(auto& self, auto&& visit) {
      pilot_state_fields(self, visit);
      visit("targeting", self.targeting);
      visit("turret", self.turret);
      visit("trigger", self.trigger);
      visit("wake", self.wake);
      visit("vantage", self.vantage);
      visit("rival", self.rival);
      visit("line", self.line, ranges::up_to(FiringLine::shut));
      visit("sight_line", self.sight_line);
    }
  };

  struct Input {
    Body<V> body = {};
    Items<Target<V>> targets = {};
    Real dt = 0;                     ///< s.
    bool enabled = true;             ///< False while dead or in an editor.
    bool on_screen = true;           ///< It sleeps while this is false.
    Items<Body<V>> neighbours = {};  ///< Other bodies to keep clear of.
    bool may_cast = true;            ///< False when a ray budget has none for this agent.
    Intent<V> order = {};            ///< Overrides the mind for as long as it is passed.
    Items<Body<V>> allies = {};      ///< Bodies that are never shot, or shot through.
  };

  struct Rays : RayBatch<V, 2 * Gunnery<V>::rays_per_line + Vantage<V>::most_rays> {
    typename Vantage<V>::Listing places;
  };

  struct Command {
    V velocity = V(0);
    V facing = unit_along<V>(Axis::x);  ///< The body's own, unless it is told to look.
    Events events = {};
    V aim = unit_along<V>(Axis::x);  ///< Unit; of the turret and its shots.
    Id target = no_id;
    bool arrived = false;  ///< On its ring; a gunner, with a line of fire.
    bool stuck = false;
    bool bad_input = false;            ///< Something non-finite was ignored.
    bool unreachable = false;          ///< Of an order: it never gives a target up.
    CrowdHint crowd_hint = {};         ///< Copy it to the body.
    std::optional<Link<V>> link = {};  ///< A step for the game to perform, which it waits for.
  };
};

}  // namespace thigmo
