#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/agents/detail/agent.hpp>
#include <thigmo/agents/detail/flier_tuning.hpp>
#include <thigmo/navigation/patrol.hpp>
#include <thigmo/perception/vision.hpp>
#include <thigmo/steering/keep_distance.hpp>
#include <thigmo/weapons/laser.hpp>
#include <thigmo/weapons/shot_timer.hpp>
#include <thigmo/weapons/spread.hpp>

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

namespace detail {

/// The types that `BasicHunter` offers as its own.
template <Vector V, class Policies>
struct HunterParts {
  using Real = Scalar<V>;
  using Eyes = Vision<V, typename Policies::Cone>;

  struct Config {
    Real radius = Real(0.4);  ///< m.
    typename Policies::Probe probe = tuned<typename Policies::Probe>(flier_probe<V>());
    typename Policies::Separation separation{};
    typename Policies::Dodge dodge = tuned<typename Policies::Dodge>(flier_dodge<V>());
    /// Its top speed is the hunting speed.
    typename Policies::Motor motor =
        tuned<typename Policies::Motor>(Motor<V>{.top_speed = 8, .thrust = 20});
    PathFollower<V> follower = {.arrival_radius = Real(0.5)};
    Eyes vision = {.cone = tuned<typename Policies::Cone>(
                       ViewCone<V>{.range = 30, .full_angle = degrees(Real(45))})};
    typename Policies::Patrol patrol =
        tuned<typename Policies::Patrol>(Patrol<V>{.order = PatrolOrder::random});
    /// Its hold distance is the stand-off.
    typename Policies::Seek seek =
        tuned<typename Policies::Seek>(KeepDistance<V>{.retreats = false});
    Laser<V> laser{};
    typename Policies::Trigger trigger = tuned<typename Policies::Trigger>(
        ShotTimer<Real>{.cooldown = Real(0.5), .jitter = 0, .saves_shot = true});
    typename Policies::Spread spread{};
    Real cruising_speed = 3;              ///< m/s.
    Real turn_rate = degrees(Real(240));  ///< rad/s.
    Real give_up_time = 5;                ///< s from losing sight.
    Axis up = Axis::y;                    ///< Matters only to a vertical view angle.

    static void fields(auto& self, auto&& visit) {
      steering_config_fields(self, visit);
      visit("vision", self.vision);
      visit("patrol", self.patrol);
      visit("seek", self.seek);
      visit("laser", self.laser);
      visit("trigger", self.trigger);
      visit("spread", self.spread);
      visit("cruising_speed", self.cruising_speed, ranges::positive);
      visit("turn_rate", self.turn_rate, ranges::positive);
      visit("give_up_time", self.give_up_time, ranges::not_negative);
      visit("up", self.up, ranges::up_to(Axis::z));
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

    static void fields(auto& self, auto&& visit) {
      steering_state_fields(self, visit);
      visit("patrol", self.patrol);
      visit("trigger", self.trigger);
      visit("random", self.random);
      visit("laser", self.laser);
      visit("mood", self.mood, ranges::up_to(HunterMood::searching));
      visit("quarry", self.quarry);
      visit("last_known", self.last_known, ranges::place);
      visit("searched_for", self.searched_for, ranges::elapsed);
      visit("vision", self.vision);
    }
  };

  struct Input {
    Body<V> body = {};
    Items<Target<V>> targets = {};
    Items<V> waypoints = {};  ///< Beacons.
    Real dt = 0;              ///< s.
    bool enabled = true;
    Items<Body<V>> neighbours = {};  ///< Other agents to keep apart from.
    bool may_cast = true;            ///< False when a ray budget has none for this agent.
  };

  struct Rays : RayBatch<V> {
    typename Eyes::Listing sight;
    Id laser_key = no_id;
    typename Laser<V>::Listing laser;
  };

  struct Command {
    V velocity = V(0);
    V facing = unit_along<V>(Axis::x);
    Events events = {};
    V aim = unit_along<V>(
        Axis::x);       ///< Unit: the way of the shot when it fires, else of the beam or the body.
    Id target = no_id;  ///< While hunting.
    HunterMood mood = HunterMood::cruising;
    std::optional<V> last_known = {};  ///< While searching.
    std::optional<Beam<V>> beam = {};  ///< While hunting.
    bool arrived = false;              ///< At a beacon, the last known position or the stand-off.
    bool stuck = false;
    bool bad_input = false;  ///< Something non-finite was ignored.
  };
};

}  // namespace detail

/// Cruises between beacons, and chases and tases what it sees through a narrow cone.
template <Vector V, HunterPolicySet<V> Policies = HunterPolicies<V>>
class BasicHunter
    : public detail::Agent<BasicHunter<V, Policies>, detail::HunterParts<V, Policies>> {
  using Base = detail::Agent<BasicHunter, detail::HunterParts<V, Policies>>;
  friend Base;

 public:
  using Base::Base;
  using Base::config;
  using typename Base::Command;
  using typename Base::Input;
  using typename Base::Rays;
  using typename Base::State;

  [[nodiscard]] State spawn(std::uint64_t seed) const {
    Random random(seed);
    return {.probe = detail::spawn(config().probe, random),
            .dodge = detail::spawn(config().dodge, random),
            .patrol = detail::spawn(config().patrol, random),
            .trigger = detail::spawn(config().trigger, random),
            .random = random.fork()};
  }

 private:
  [[nodiscard]] Eye<V> eye_of(const Mover<V>& mover) const {
    return {mover.position + config().vision.eye_offset, mover.facing, mover.id,
            unit_along<V>(config().up)};
  }

  THIGMO_INLINE void list(const State& state, const Input& input, const Mover<V>& mover,
                          Rays& rays) const {
    if (input.may_cast) config().probe.list_rays(state.probe, mover, rays.whiskers);
    const Eye<V> eye = eye_of(mover);
    config().vision.list_rays(state.vision, eye, input.targets, mover.dt, input.may_cast, rays,
                              rays.sight);
    if (rays.sight.glances.empty()) return;
    // The laser is listed before sight is known, for the quarry or else for the first in view.
    const auto* const on_quarry = rays.sight.find(state.quarry);
    const auto& glance = on_quarry != nullptr ? *on_quarry : rays.sight.glances[0];
    const Track<V>* const focus = state.vision.memory.focus();
    const V point = focus != nullptr && focus->key == glance.key
                        ? glance.sight.target.position + focus->aim_offset
                        : rays.lines[glance.sight.first_line].ray.end();
    rays.laser_key = glance.key;
    rays.laser =
        config().laser.list_rays(on_quarry != nullptr ? state.laser : typename Laser<V>::State{},
                                 eye, glance.sight.target, point, mover.dt, rays);
  }

  template <class N>
  THIGMO_INLINE void act(State& state, const Input& input, const Mover<V>& mover, const Rays& rays,
                         N& navigator, Command& command) const {
    if (!input.enabled) return;
    command.bad_input |= rays.sight.has_bad_target || !detail::all_usable(input.waypoints);
    config().vision.take_hits(state.vision, rays.sight, rays, mover.dt, command.events);
    const Track<V>* const quarry = state.vision.memory.focus();
    update_mood(state, quarry, mover.dt);

    const Guidance<V> path = quarry != nullptr ? hunt(state, mover, *quarry, navigator)
                                               : roam(state, input, mover, navigator);
    command.velocity = detail::steer(config(), state, mover, input.neighbours, path.course);
    command.arrived = path.progress == Progress::arrived;
    command.stuck = detail::is_stuck(path);

    const V eye = eye_of(mover).position;
    const V regard =
        quarry != nullptr ? quarry->last_known + quarry->aim_offset - eye : command.velocity;
    command.facing = detail::face(mover, regard, config().turn_rate);
    shoot(state, quarry, eye, rays, mover.dt, command);
  }

  static void report(const State& state, Command& command) {
    command.mood = state.mood;
    if (!command.beam) command.aim = command.facing;
    if (state.mood == HunterMood::searching) command.last_known = state.last_known;
  }

  static void set_mood(State& state, HunterMood mood) {
    state.mood = mood;
    state.searched_for = 0;
    state.laser.is_on = false;
    state.follower = {};
  }

  THIGMO_INLINE void update_mood(State& state, const Track<V>* quarry, Scalar<V> dt) const {
    if (quarry != nullptr) {
      if (state.mood != HunterMood::hunting || quarry->key != state.quarry)
        set_mood(state, HunterMood::hunting);
      state.quarry = quarry->key;
      state.last_known = quarry->last_known;
    } else if (state.mood == HunterMood::hunting) {
      set_mood(state, HunterMood::searching);
    } else if (state.mood == HunterMood::searching) {
      state.searched_for += dt;
      // The half tick keeps rounding in the sum from adding a whole one.
      if (state.searched_for + dt * Scalar<V>(1.5) > config().give_up_time)
        set_mood(state, HunterMood::cruising);
    }
  }

  template <class N>
  THIGMO_INLINE Guidance<V> hunt(State& state, const Mover<V>& mover, const Track<V>& quarry,
                                 N& navigator) const {
    const Course<V> direct = config().seek.seek(mover, quarry.last_known);
    if (direct.distance <= mover.radius / 4 ||
        dot(direct.heading, quarry.last_known - mover.position) < 0) {
      state.follower = {};
      return {direct, Progress::arrived};
    }
    Guidance<V> path = config().follower.follow(
        state.follower, mover, {quarry.last_known, direct.speed, quarry.id, true}, navigator);
    path.course.distance = detail::smaller(path.course.distance, direct.distance);
    // What can be seen can be approached, so there is no need to hang about for a search.
    return path.progress == Progress::waiting ? Guidance<V>{direct} : path;
  }

  template <class N>
  THIGMO_INLINE Guidance<V> roam(State& state, const Input& input, const Mover<V>& mover,
                                 N& navigator) const {
    const Scalar<V> speed = detail::smaller(config().cruising_speed, mover.top_speed);
    if (state.mood == HunterMood::cruising)
      return detail::patrol(config(), state, mover, input.waypoints, speed, navigator);
    const Guidance<V> path =
        config().follower.follow(state.follower, mover, {state.last_known, speed}, navigator);
    if (path.has_ended()) set_mood(state, HunterMood::cruising);
    return path;
  }

  THIGMO_INLINE void shoot(State& state, const Track<V>* quarry, const V& eye, const Rays& rays,
                           Scalar<V> dt, Command& command) const {
    if (quarry != nullptr) {
      // With no ray for it in this tick, the beam is drawn as far as sight showed to be clear.
      const bool has_ray = rays.laser.line_count > 0 && rays.laser_key == quarry->key;
      command.beam = has_ray ? config().laser.take_hits(state.laser, rays.laser, rays)
                             : Beam<V>{eye, quarry->last_known + quarry->aim_offset};
      command.aim = has_ray ? rays.lines[rays.laser.first_line].ray.direction
                            : detail::polar(command.beam->to - eye, command.facing).direction;
      command.target = quarry->id;
    }
    const bool is_on_target = command.beam && command.beam->on_target;
    if (!config().trigger.update(state.trigger, is_on_target, dt) || !is_on_target) return;
    command.aim = config().spread.scatter(
        state.random, detail::polar(rays.laser.point - eye, command.aim).direction,
        rays.laser.target.velocity);
    command.events.raise(Event::fired, command.target);
  }
};

using Drone3D = BasicHunter<glm::vec3>;

}  // namespace thigmo
