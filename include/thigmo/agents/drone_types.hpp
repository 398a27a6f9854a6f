#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/agents/policies.hpp>
#include <thigmo/behaviours/situation_of.hpp>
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

/// The drone's default parts. Derive from it to replace one.
template <Vector V>
struct DronePolicies : SteeringPolicies<V> {
  /// Picks whom to go for.
  using Targeting = NearestTarget<V>;
  /// Gives the course to the ring round the target.
  using Seek = KeepDistance<V>;
  /// Turns the aim towards the target.
  using Turret = thigmo::Turret<V>;
  /// Paces the shots.
  using Trigger = ShotTimer<Scalar<V>>;
};

/// The parts of the original drone.
template <Vector V>
struct ClassicDronePolicies : DronePolicies<V> {
  /// Spins at a fixed rate, and remembers nothing.
  using Probe = ClassicProbe<V>;
  /// Pushes away, and to a random side.
  using Dodge = ClassicDodge<V>;
  /// Never comes to rest on the ring.
  using Seek = ClassicSeek<V>;
  /// Never brakes for a wall.
  using Motor = ClassicMotor<V>;
  /// Neighbours only push it, and it may overlap them.
  static constexpr bool soft_separation = true;
};

/// A set of steering policies that also has a `Targeting`, a `Seek`, a `Turret` and a `Trigger`.
template <class Set, class V>
concept DronePolicySet = SteeringPolicySet<Set, V> && TargetingPolicy<typename Set::Targeting, V> &&
    SeekPolicy<typename Set::Seek, V> && TurretPolicy<typename Set::Turret, V> &&
    TriggerPolicy<typename Set::Trigger, V>;

/// What a gunner drone last found of its line of fire.
enum class FiringLine : std::uint8_t {
  none,      ///< It was asleep, or had no target.
  clear,     ///< To the target that it prefers.
  to_rival,  ///< Only to another.
  shut,      ///< To none that it has tried.
};

/// The types that `BasicDrone` offers as its own.
template <Vector V, class Policies>
struct DroneTypes {
  using Real = Scalar<V>;

  /// Tuning, which any number of agents may share.
  struct Config {
    Real radius = Real(0.2);                     ///< m; of its body. [> 0]
    typename Policies::Probe probe{};            ///< Feels for walls.
    typename Policies::Separation separation{};  ///< Keeps it clear of `Input::neighbours`.
    typename Policies::Dodge dodge{};            ///< Steers round what the probe finds.
    typename Policies::Motor motor{};            ///< Its top speed and thrust.
    PathFollower<V> follower{};                  ///< Leads it along paths.
    typename Policies::Targeting targeting{};    ///< Picks whom to go for.
    typename Policies::Seek seek{};              ///< Its hold distance is the ring's radius.
    typename Policies::Turret turret{};          ///< Turns the aim towards the target.
    typename Policies::Trigger trigger{};        ///< Paces the shots.
    WakeTimer<Real> wake{};                      ///< How long it must be on screen before it acts.
    Real turn_rate = degrees(Real(360));  ///< rad/s; of the body, when it is told to look. [> 0]
    /// Whether it fires only as `gunnery` allows, moves to get a line, and rests with no target.
    bool is_gunner = false;
    Gunnery<V> gunnery{};  ///< Its range and its shots; only for a gunner.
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
    typename Policies::Targeting::State targeting{};  ///< Whom it has chosen.
    typename Policies::Probe::State probe{};          ///< The walls that it has felt.
    typename Policies::Dodge::State dodge{};          ///< The side that it is passing on.
    typename Policies::Turret::State turret{};        ///< Where it aims.
    typename Policies::Trigger::State trigger{};      ///< The wait for the next shot.
    typename WakeTimer<Real>::State wake{};           ///< Its time on screen.
    typename PathFollower<V>::State follower{};       ///< Its path.
    Journey<V> journey{};                             ///< Where it was last sent.
    SeparationState<V, Policies> separation{};        ///< Its dealings with neighbours.
    typename Vantage<V>::State vantage{};  ///< A gunner's search for a place to shoot from.
    std::uint16_t rival = 0;  ///< The index of the target to try when a gunner's line is shut.
    FiringLine line = FiringLine::none;  ///< Always `none` unless it is a gunner.
    /// How often a gunner has moved for a line that only its allies shut.
    std::uint8_t moves = 0;
    V sight_line = V(0);  ///< m; from the turret to what it turns to, or zero.
    /// s that a gunner has had no line of fire, and has waited for one or found no place with one.
    Real at_a_loss_for = 0;

    static void fields(auto& self, auto&& visit) {
      pilot_state_fields(self, visit);
      visit("targeting", self.targeting);
      visit("turret", self.turret);
      visit("trigger", self.trigger);
      visit("wake", self.wake);
      visit("vantage", self.vantage);
      visit("rival", self.rival);
      visit("moves", self.moves);
      visit("at_a_loss_for", self.at_a_loss_for, ranges::elapsed);
      visit("line", self.line, ranges::up_to(FiringLine::shut));
      visit("sight_line", self.sight_line);
    }
  };

  /// What the game passes in one tick. The lists are views.
  struct Input {
    Body<V> body = {};               ///< Its own, as it is now.
    Items<Target<V>> targets = {};   ///< Foes. It need not see them.
    Real dt = 0;                     ///< s.
    bool enabled = true;             ///< False while dead or in an editor.
    bool on_screen = true;           ///< It sleeps while this is false.
    Items<Body<V>> neighbours = {};  ///< Other bodies to keep clear of.
    bool may_cast = true;            ///< False when a ray budget has none for this agent.
    Intent<V> order = {};            ///< Overrides the mind for as long as it is passed.
    Items<Body<V>> allies = {};      ///< A gunner never shoots them, or through them.
  };

  /// The rays of one tick, for a game that casts them itself.
  struct Rays : RayBatch<V, 2 * Gunnery<V>::rays_per_line + Vantage<V>::most_rays> {
    typename Vantage<V>::Listing places;  ///< Which lines test a gunner's places to shoot from.
  };

  /// What it wants of its body in one tick, and what happened to it.
  struct Command {
    V velocity = V(0);                  ///< m/s. Give it to the body.
    V facing = unit_along<V>(Axis::x);  ///< The body's own, unless it is told to look.
    Events events = {};                 ///< It raises only `fired`.
    V aim = unit_along<V>(Axis::x);     ///< Unit; of the turret and its shots.
    Id target = no_id;                  ///< The one that it goes for, if any.
    bool arrived = false;               ///< On its ring; a gunner, with a line of fire.
    bool stuck = false;                 ///< It is getting no nearer to where it wants to go.
    bool bad_input = false;             ///< Something non-finite was ignored.
    bool unreachable = false;           ///< Of an order: it never gives a target up.
    CrowdHint crowd_hint = {};          ///< Copy it to the body.
    std::optional<Link<V>> link = {};   ///< A step for the game to perform, which it waits for.
  };
};

}  // namespace thigmo
