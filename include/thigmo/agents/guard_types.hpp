#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/agents/guard/tactics.hpp>
#include <thigmo/agents/policies.hpp>
#include <thigmo/behaviours/patrolling.hpp>
#include <thigmo/perception/hearing.hpp>
#include <thigmo/perception/vision.hpp>
#include <thigmo/pilot/pilot.hpp>

// The guard's policies, config, state, input and command.
namespace thigmo {

/// Whether a guard is on the alert.
enum class GuardMood : std::uint8_t {
  calm,        ///< It keeps its round, or only glances.
  suspicious,  ///< It shoots, chases, or looks into something.
};

/// The guard's default parts. Derive from it to replace one.
template <Vector V>
struct GuardPolicies : SteeringPolicies<V> {
  /// The shape of its field of view.
  using Cone = ViewCone<V>;
  /// Says which of the targets in sight is the most pressing.
  using Threat = ThreatScore<Scalar<V>>;
  /// How fast a target in sight fills the meter.
  using Gain = DistanceGain;
  /// Picks the next waypoint.
  using Patrol = thigmo::Patrol<V>;
};

/// A set of steering policies that also has a `Cone`, a `Gain` and a `Patrol`.
template <class Set, class V>
concept GuardPolicySet = SteeringPolicySet<Set, V> && ConePolicy<typename Set::Cone, V> &&
    GainPolicy<typename Set::Gain, Scalar<V>> && PatrolPolicy<typename Set::Patrol, V>;

/// The types that `BasicGuard` offers as its own.
template <Vector V, class Policies>
struct GuardTypes {
  using Real = Scalar<V>;
  /// Vision with the policies' cone.
  using Eyes = Vision<V, typename Policies::Cone, ThreatOf<Policies, V>>;

  /// Tuning, which any number of guards may share.
  struct Config {
    Real radius = Real(0.35);  ///< m; of its body. [> 0]
    /// Feels for walls.
    typename Policies::Probe probe = slot_default<typename Policies::Probe>(RotatingProbe<V>{
        .length = Real(1.5), .interval = Real(0.1), .memory_time = 1, .blind_time = Real(0.7)});
    typename Policies::Separation separation{};  ///< Keeps it clear of `Input::neighbours`.
    /// Steers round what the probe finds.
    typename Policies::Dodge dodge = slot_default<typename Policies::Dodge>(
        PerpendicularDodge<V>{.look_ahead = Real(0.8), .hold_time = Real(0.6)});
    /// Its top speed is the walking speed. At 0 the guard is a camera.
    typename Policies::Motor motor =
        slot_default<typename Policies::Motor>(Motor<V>{.top_speed = Real(1.5), .thrust = 16});
    PathFollower<V> follower = {.arrival_radius = Real(0.1)};  ///< Leads it along paths.
    Eyes vision{};                                         ///< Its field of view and eye height.
    Hearing<V> hearing{};                                  ///< How far noises reach it.
    Detection<Real, typename Policies::Gain> detection{};  ///< The meter for each target.
    typename Policies::Patrol patrol{};   ///< The order of waypoints, and the wait at each.
    Real turn_rate = degrees(Real(270));  ///< rad/s at which its body turns. [> 0]
    Real aim_time = 2;                    ///< s in sight before each shot. [>= 0]
    Real aim_grace = Real(0.25);          ///< s out of sight that do not reset the aim. [>= 0]
    Real look_around_time = 3;            ///< s at the last known position. [>= 0]
    bool halts_on_glimpse = false;        ///< Whether it stands still even below the notice level.
    Axis up = Axis::y;                    ///< 3D only.
    /// m above the body's position; 3D only. Raise it if that is the feet. [-1e6, 1e6]
    Real whisker_height = 0;
    GuardTactics<V> tactics{};  ///< Off, but for `tactical()`.
    /// s between decisions; 0 is every tick. See `paced`. [0, 1]
    Real think_interval = 0;

    /// The guard with everything turned on: the alert ladder, chasing, clues and searching.
    [[nodiscard]] static Config tactical() {
      Config config{.aim_time = 1, .tactics = {.enabled = true}};
      config.hearing.through_walls = Real(0.25);
      return config;
    }

    /// The original rules, without the four refinements.
    [[nodiscard]] static Config classic() {
      Config config{.aim_grace = 0, .look_around_time = 0, .halts_on_glimpse = true};
      config.vision.cone.range_hysteresis = config.vision.cone.half_angle_hysteresis = 0;
      return config;
    }

    /// Internal: whether it is fixed in place, by a `motor.top_speed` of 0.
    [[nodiscard]] bool is_camera() const { return motor.top_speed <= 0; }

    static void fields(auto& self, auto&& visit) {
      pilot_config_fields(self, visit);
      visit("vision", self.vision);
      visit("hearing", self.hearing);
      visit("detection", self.detection);
      visit("patrol", self.patrol);
      visit("aim_time", self.aim_time, ranges::not_negative);
      visit("aim_grace", self.aim_grace, ranges::not_negative);
      visit("look_around_time", self.look_around_time, ranges::not_negative);
      visit("halts_on_glimpse", self.halts_on_glimpse);
      visit("tactics", self.tactics);
      if constexpr (dimensions<V> == 3) {
        visit("up", self.up, ranges::up_to(Axis::z));
        visit("whisker_height", self.whisker_height, ranges::in_metres(ranges::offset));
      }
    }
  };

  /// One guard's memory. Get it from `spawn`; copy it to save it.
  struct State {
    typename Policies::Probe::State probe{};     ///< The walls that it has felt.
    typename Policies::Dodge::State dodge{};     ///< The side that it is passing on.
    typename Policies::Patrol::State patrol{};   ///< Its place in the round.
    GuardMood mood = GuardMood::calm;            ///< As in the command.
    Real aimed_for = 0;                          ///< s towards the next shot.
    Real grace = 0;                              ///< s left before lost sight resets the aim.
    Real looked_for = 0;                         ///< s spent looking around.
    typename PathFollower<V>::State follower{};  ///< Its path.
    typename Eyes::State vision{};               ///< The targets that it tracks.
    Journey<V> journey{};                        ///< Where it was last sent.
    SeparationState<V, Policies> separation{};   ///< Its dealings with neighbours.
    Watch<V> watch{};                            ///< Its time at a post.
    typename GuardTactics<V>::State tactics{};   ///< A tactical guard's ladder.

    static void fields(auto& self, auto&& visit) {
      pilot_state_fields(self, visit);
      visit("patrol", self.patrol);
      visit("mood", self.mood, ranges::up_to(GuardMood::suspicious));
      visit("aimed_for", self.aimed_for, ranges::elapsed);
      visit("grace", self.grace, ranges::not_negative);
      visit("looked_for", self.looked_for, ranges::elapsed);
      visit("vision", self.vision);
      visit("watch", self.watch);
      visit("tactics", self.tactics);
    }
  };

  /// What the game passes in one tick. The lists are views.
  struct Input {
    Body<V> body = {};                ///< Its own, as it is now.
    Items<Target<V>> targets = {};    ///< Foes. It knows only of those that it sees.
    Points<V> waypoints = {};         ///< The route.
    Real dt = 0;                      ///< s since the last tick; 0 is a pause.
    bool enabled = true;              ///< While false it coasts, and senses nothing.
    Items<Stimulus<V>> stimuli = {};  ///< Noises, alerts and damage of this tick.
    Items<Body<V>> neighbours = {};   ///< Other bodies to keep clear of.
    bool may_cast = true;             ///< False when a ray budget has none for this agent.
    Intent<V> order = {};             ///< Overrides the mind for as long as it is passed.
    Items<Body<V>> allies = {};       ///< Bodies that are never shot, or shot through.
    Items<Post<V>> posts = {};        ///< What to do at the waypoint with the same index.
    /// Things for a tactical guard to notice and look into, once each: a body, an open door.
    Items<Target<V>> clues = {};
    std::optional<V> search_place = {};  ///< Where to look while searching, as a `SearchMap` says.
  };

  /// The rays of one tick, for a game that casts them itself.
  struct Rays : RayBatch<V> {
    typename Eyes::Listing sight;         ///< Which lines go to which targets.
    typename Hearing<V>::Listing noises;  ///< Which lines go to which noises.
    std::optional<Id> fire_key;  ///< If set, the last line is the line of fire to this target.
    std::optional<typename GuardTactics<V>::Listing> tactics;  ///< A tactical guard's lines.
  };

  /// What the guard wants of its body in one tick, and what happened to it.
  struct Command {
    V velocity = V(0);  ///< In 3D its vertical part is the body's own, so gravity stays the game's.
    V facing = unit_along<V>(Axis::x);  ///< Unit. Copy it to the body.
    Events events = {};                 ///< For barks, music and damage.
    /// Unit: from the eye to the target in sight, else the facing.
    V aim = unit_along<V>(Axis::x);
    Id target = no_id;                 ///< The one that it attends to.
    Real detection = 0;                ///< The fullest meter, from 0 to 1.
    GuardMood mood = GuardMood::calm;  ///< `alerted` and `calmed` mark its changes.
    std::optional<V> last_known = {};  ///< While suspicious.
    bool arrived = false;              ///< At a waypoint or the last known position.
    bool stuck = false;                ///< It is getting no nearer to where it wants to go.
    bool bad_input = false;            ///< Something non-finite was ignored.
    bool unreachable = false;          ///< It can get no nearer to the place that it was going to.
    CrowdHint crowd_hint = {};         ///< Copy it to the body.
    std::optional<Link<V>> link = {};  ///< A step for the game to perform, which it waits for.
    GuardActivity activity = GuardActivity::patrolling;  ///< It changes only for a tactical guard.
    std::optional<Lead<V>> lead = {};  ///< What a tactical guard sensed of a foe in this tick.
  };
};

}  // namespace thigmo
