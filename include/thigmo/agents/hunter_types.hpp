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

enum class HunterMood : std::uint8_t { cruising, hunting, searching };

template <Vector V>
struct HunterPolicies : SteeringPolicies<V> {
  using Cone = ViewCone<V>;
  using Patrol = thigmo::Patrol<V>;
  using Seek = KeepDistance<V>;
  using Trigger = ShotTimer<Scalar<V>>;
  using Spread = thigmo::Spread<V>;
};

template <class Set, class V>
concept HunterPolicySet = SteeringPolicySet<Set, V> && ConePolicy<typename Set::Cone, V> &&
    PatrolPolicy<typename Set::Patrol, V> && SeekPolicy<typename Set::Seek, V> &&
    TriggerPolicy<typename Set::Trigger, V> && SpreadPolicy<typename Set::Spread, V>;

/// The types that `BasicHunter` offers as its own.
template <Vector V, class Policies>
struct HunterTypes {
  using Real = Scalar<V>;
  using Eyes = Vision<V, typename Policies::Cone>;

  struct Config {
    Real radius = Real(0.4);  ///< m. [> 0]
    typename Policies::Probe probe = slot_default<typename Policies::Probe>(flier_probe<V>());
    typename Policies::Separation separation{};
    typename Policies::Dodge dodge = slot_default<typename Policies::Dodge>(flier_dodge<V>());
    /// Its top speed is the hunting speed.
    typename Policies::Motor motor =
        slot_default<typename Policies::Motor>(Motor<V>{.top_speed = 8, .thrust = 20});
    PathFollower<V> follower = {.arrival_radius = Real(0.5)};
    Eyes vision = {.cone = slot_default<typename Policies::Cone>(
                       ViewCone<V>{.range = 30, .full_angle = degrees(Real(45))})};
    typename Policies::Patrol patrol =
        slot_default<typename Policies::Patrol>(Patrol<V>{.order = PatrolOrder::random});
    /// Its hold distance is the stand-off.
    typename Policies::Seek seek =
        slot_default<typename Policies::Seek>(KeepDistance<V>{.retreats = false});
    Laser<V> laser{};
    typename Policies::Trigger trigger = slot_default<typename Policies::Trigger>(
        ShotTimer<Real>{.cooldown = Real(0.5), .jitter = 0, .saves_shot = true});
    typename Policies::Spread spread{};
    Real cruising_speed = 3;              ///< m/s. [> 0]
    Real turn_rate = degrees(Real(240));  ///< rad/s. [> 0]
    /// s from losing sight, but not while it is still closing on the place. At 0 it never searches.
    /// [>= 0]
    Real give_up_time = 5;
    Axis up = Axis::y;  ///< Matters only to a vertical view angle.
    Hearing<V> hearing{};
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
    typename Policies::Probe::State probe{};
    typename Policies::Dodge::State dodge{};
    typename Policies::Patrol::State patrol{};
    typename Policies::Trigger::State trigger{};
    Random random = {};
    typename Laser<V>::State laser{};
    HunterMood mood = HunterMood::cruising;
    Id quarry = no_id;  ///< The key of the target that it hunts or searches for.
    V last_known = V(0);
    Real searched_for = 0;  ///< s.
    typename PathFollower<V>::State follower{};
    typename Eyes::State vision{};
    Journey<V> journey{};
    SeparationState<V, Policies> separation{};
    Echo<V> echo{};
    V beam_end = V(0);  ///< Of the latest beam.
    bool is_beam_on_target = false;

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

  struct Input {
    Body<V> body = {};
    Items<Target<V>> targets = {};
    Points<V> waypoints = {};  ///< Beacons.
    Real dt = 0;               ///< s.
    bool enabled = true;
    Items<Body<V>> neighbours = {};   ///< Other bodies to keep clear of.
    bool may_cast = true;             ///< False when a ray budget has none for this agent.
    Intent<V> order = {};             ///< Overrides the mind for as long as it is passed.
    Items<Body<V>> allies = {};       ///< Bodies that are never shot, or shot through.
    Items<Stimulus<V>> stimuli = {};  ///< Noises, alerts and damage of this tick.
  };

  struct Rays : RayBatch<V> {
    typename Eyes::Listing sight;
    Id laser_key = no_id;
    typename Laser<V>::Listing laser;
    typename Hearing<V>::Listing noises;
  };

  struct Command {
    V velocity = V(0);
    V facing = unit_along<V>(Axis::x);
    Events events = {};
    /// Unit: the way of the shot when it fires, else of the beam or the body.
    V aim = unit_along<V>(Axis::x);
    Id target = no_id;  ///< While hunting.
    HunterMood mood = HunterMood::cruising;
    std::optional<V> last_known = {};  ///< While searching.
    std::optional<Beam<V>> beam = {};  ///< While hunting.
    bool arrived = false;              ///< At a beacon, the last known position or the stand-off.
    bool stuck = false;
    bool bad_input = false;            ///< Something non-finite was ignored.
    bool unreachable = false;          ///< It can get no nearer to the place that it was going to.
    CrowdHint crowd_hint = {};         ///< Copy it to the body.
    std::optional<Link<V>> link = {};  ///< A step for the game to perform, which it waits for.
  };
};

}  // namespace thigmo
