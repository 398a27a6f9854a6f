#pragma once

#include <cstdint>
#include <thigmo/agents/detail/agent.hpp>
#include <thigmo/agents/hunter_types.hpp>

namespace thigmo {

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
    detail::report_progress(path, command);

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
    path.course.distance = math::smaller(path.course.distance, direct.distance);
    // What can be seen can be approached, so there is no need to hang about for a search.
    return path.progress == Progress::waiting ? Guidance<V>{direct} : path;
  }

  template <class N>
  THIGMO_INLINE Guidance<V> roam(State& state, const Input& input, const Mover<V>& mover,
                                 N& navigator) const {
    const Scalar<V> speed = math::smaller(config().cruising_speed, mover.top_speed);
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
                            : math::polar(command.beam->to - eye, command.facing).direction;
      command.target = quarry->id;
    }
    const bool is_on_target = command.beam && command.beam->on_target;
    if (!config().trigger.update(state.trigger, is_on_target, dt) || !is_on_target) return;
    command.aim = config().spread.scatter(
        state.random, math::polar(rays.laser.point - eye, command.aim).direction,
        rays.laser.target.velocity);
    command.events.raise(Event::fired, command.target);
  }
};

using Drone3D = BasicHunter<glm::vec3>;

}  // namespace thigmo
