#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/agents/policies.hpp>
#include <thigmo/navigation/patrol.hpp>
#include <thigmo/perception/hearing.hpp>
#include <thigmo/perception/vision.hpp>
#include <thigmo/pilot/pilot.hpp>
#include <thigmo/steering/keep_distance.hpp>
#include <thigmo/tactics/echo.hpp>
#include <thigmo/weapons/laser.hpp>
#include <thigmo/weapons/shot_timer.hpp>
#include <thigmo/weapons/spread.hpp>

// The hunter's policies, config, state, input and command.
namespace thigmo {

/// What a hunter is doing.
enum class HunterMood : std::uint8_t {
  cruising,   ///< It flies from beacon to beacon.
  hunting,    ///< It sees its target, closes in and shoots.
  searching,  ///< It flies to where it last saw or heard something.
};

/// The hunter's default parts. Derive from it to replace one.
template <Vector V>
struct HunterPolicies : SteeringPolicies<V> {
  /// The shape of its field of view.
  using Cone = ViewCone<V>;
  /// Says which of the targets in sight is the most pressing.
  using Threat = ThreatScore<Scalar<V>>;
  /// Picks the next beacon.
  using Patrol = thigmo::Patrol<V>;
  /// Gives the course to its stand-off from the target.
  using Seek = KeepDistance<V>;
  /// Paces the shots.
  using Trigger = ShotTimer<Scalar<V>>;
  /// Scatters the shots.
  using Spread = thigmo::Spread<V>;
};

/// A set of steering policies that also has a `Cone`, a `Patrol`, a `Seek`, a `Trigger` and a
/// `Spread`.
template <class Set, class V>
concept HunterPolicySet = SteeringPolicySet<Set, V> && ConePolicy<typename Set::Cone, V> &&
    PatrolPolicy<typename Set::Patrol, V> && SeekPolicy<typename Set::Seek, V> &&
    TriggerPolicy<typename Set::Trigger, V> && SpreadPolicy<typename Set::Spread, V>;

/// The types that `BasicHunter` offers as its own.
template <Vector V, class Policies>
struct HunterTypes {
  using Real = Scalar<V>;
  /// Vision with the policies' cone.
  using Eyes = Vision<V, typename Policies::Cone, ThreatOf<Policies, V>>;

  /// Tuning, which any number of agents may share.
  struct Config {
    Real radius = Real(0.4);  ///< m; of its body. [> 0]
    /// Feels for walls.
    typename Policies::Probe probe = slot_default<typename Policies::Probe>(flier_probe<V>());
    typename Policies::Separation separation{};  ///< Keeps it clear of `Input::neighbours`.
    /// Steers round what the probe finds.
    typename Policies::Dodge dodge = slot_default<typename Policies::Dodge>(flier_dodge<V>());
    /// Its top speed is the hunting speed.
    typename Policies::Motor motor =
        slot_default<typename Policies::Motor>(Motor<V>{.top_speed = 8, .thrust = 20});
    PathFollower<V> follower = {.arrival_radius = Real(0.5)};  ///< Leads it along paths.
    /// Its field of view, and where its eye is.
    Eyes vision = {.cone = slot_default<typename Policies::Cone>(
                       ViewCone<V>{.range = 30, .full_angle = degrees(Real(45))})};
    /// The order of beacons, and the wait at each.
    typename Policies::Patrol patrol =
        slot_default<typename Policies::Patrol>(Patrol<V>{.order = PatrolOrder::random});
    /// Its hold distance is the stand-off.
    typename Policies::Seek seek =
        slot_default<typename Policies::Seek>(KeepDistance<V>{.retreats = false});
    Laser<V> laser{};  ///< It fires only while this beam is on the target.
    /// Paces the shots.
    typename Policies::Trigger trigger = slot_default<typename Policies::Trigger>(
        ShotTimer<Real>{.cooldown = Real(0.5), .jitter = 0, .saves_shot = true});
    typename Policies::Spread spread{};   ///< Scatters the shots.
    Real cruising_speed = 3;              ///< m/s while it is not on a hunt. [> 0]
    Real turn_rate = degrees(Real(240));  ///< rad/s at which its body turns. [> 0]
    /// s from losing sight, but not while it is still closing on the place. At 0 it never searches.
    /// [>= 0]
    Real give_up_time = 5;
    Axis up = Axis::y;     ///< Matters only to a vertical view angle.
    Hearing<V> hearing{};  ///< How far noises reach it.
    /// s between decisions; 0 is every tick. See `paced`. [0, 1]
    Real think_interval = 0;

    static void fields(auto& self, auto&& visit) {
      pilot_config_fields(self, visit);
      visit("vision", self.vision);
      visit("patrol", self.patrol);
      visit("seek", self.seek);
      visit("laser", self.laser);
      visit("trigger", self.trigger);
      visit("spread", self.spread);
      visit("cruising_speed", self.cruising_speed, ranges::in_metres(ranges::positive));
      visit("give_up_time", self.give_up_time, ranges::not_negative);
      visit("up", self.up, ranges::up_to(Axis::z));
      visit("hearing", self.hearing);
    }
  };

  struct State {
    typename Policies::Probe::State probe{};      ///< The walls that it has felt.
    typename Policies::Dodge::State dodge{};      ///< The side that it is passing on.
    typename Policies::Patrol::State patrol{};    ///< The beacon that it is bound for.
    typename Policies::Trigger::State trigger{};  ///< The wait for the next shot.
    Random random = {};                           ///< For the spread.
    typename Laser<V>::State laser{};             ///< The spot that its beam trails through.
    HunterMood mood = HunterMood::cruising;       ///< As in the command.
    Id quarry = no_id;      ///< The key of the target that it hunts or searches for.
    V last_known = V(0);    ///< Of the target, or of a noise: where it searches.
    Real searched_for = 0;  ///< s.
    typename PathFollower<V>::State follower{};  ///< Its path.
    typename Eyes::State vision{};               ///< The targets that it tracks.
    Journey<V> journey{};                        ///< Where it was last sent.
    SeparationState<V, Policies> separation{};   ///< Its dealings with neighbours.
    Echo<V> echo{};                              ///< A noise that it is tracing round corners.
    V beam_end = V(0);                           ///< Of the latest beam.
    bool is_beam_on_target = false;              ///< Of the latest beam, too.

    static void fields(auto& self, auto&& visit) {
      pilot_state_fields(self, visit);
      visit("patrol", self.patrol);
      visit("trigger", self.trigger);
      visit("random", self.random);
      visit("laser", self.laser);
      visit("mood", self.mood, ranges::up_to(HunterMood::searching));
      visit("quarry", self.quarry);
      visit("last_known", self.last_known, ranges::place);
      visit("searched_for", self.searched_for, ranges::elapsed);
      visit("vision", self.vision);
      visit("echo", self.echo);
      visit("beam_end", self.beam_end, ranges::place);
      visit("is_beam_on_target", self.is_beam_on_target);
    }
  };

  /// What the game passes in one tick. The lists are views.
  struct Input {
    Body<V> body = {};                ///< Its own, as it is now.
    Items<Target<V>> targets = {};    ///< Foes. It knows only of those that it sees.
    Points<V> waypoints = {};         ///< Beacons.
    Real dt = 0;                      ///< s.
    bool enabled = true;              ///< While false it coasts, and senses nothing.
    Items<Body<V>> neighbours = {};   ///< Other bodies to keep clear of.
    bool may_cast = true;             ///< False when a ray budget has none for this agent.
    Intent<V> order = {};             ///< Overrides the mind for as long as it is passed.
    Items<Body<V>> allies = {};       ///< Bodies that are never shot, or shot through.
    Items<Stimulus<V>> stimuli = {};  ///< Noises, alerts and damage of this tick.
  };

  /// The rays of one tick, for a game that casts them itself.
  struct Rays : RayBatch<V> {
    typename Eyes::Listing sight;         ///< Which lines go to which targets.
    Id laser_key = no_id;                 ///< The key of the target that `laser` is for.
    typename Laser<V>::Listing laser;     ///< Which lines are the beam.
    typename Hearing<V>::Listing noises;  ///< Which lines go to which noises.
  };

  /// What it wants of its body in one tick, and what happened to it.
  struct Command {
    V velocity = V(0);                  ///< m/s. Give it to the body.
    V facing = unit_along<V>(Axis::x);  ///< Unit. Copy it to the body.
    Events events = {};                 ///< `sight_gained`, `sight_lost`, `alerted` and `fired`.
    /// Unit: the way of the shot when it fires, else of the beam or the body.
    V aim = unit_along<V>(Axis::x);
    Id target = no_id;                       ///< While hunting.
    HunterMood mood = HunterMood::cruising;  ///< What it is doing at the end of this tick.
    std::optional<V> last_known = {};        ///< While searching.
    std::optional<Beam<V>> beam = {};        ///< While hunting.
    bool arrived = false;              ///< At a beacon, the last known position or the stand-off.
    bool stuck = false;                ///< It is getting no nearer to where it wants to go.
    bool bad_input = false;            ///< Something non-finite was ignored.
    bool unreachable = false;          ///< It can get no nearer to the place that it was going to.
    CrowdHint crowd_hint = {};         ///< Copy it to the body.
    std::optional<Link<V>> link = {};  ///< A step for the game to perform, which it waits for.
  };
};

}  // namespace thigmo
