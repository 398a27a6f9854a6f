#pragma once

#include <thigmo/agents/agent_base.hpp>
#include <thigmo/agents/hunter_types.hpp>
#include <thigmo/behaviours/patrolling.hpp>

namespace thigmo {

/// Hunts what it sees, searches where it last saw or heard it, and otherwise cruises.
/// Internal: it may change in any release.
template <Vector V, class Policies>
struct HunterMind {
  using Types = HunterTypes<V, Policies>;
  using Config = typename Types::Config;
  using State = typename Types::State;
  using Rays = typename Types::Rays;

  const Config& config;

  [[nodiscard]] State spawn(Random random) const {
    return {.patrol = spawn_state(config.patrol, random),
            .trigger = spawn_state(config.trigger, random),
            .random = random.fork()};
  }

  /// The laser is listed before sight is known, for the target or else for the first in view.
  THIGMO_INLINE void list_rays(const State& state, const Situation<V>& now, Rays& rays) const {
    if (!now.allies.empty()) [[unlikely]]
      rays.sight.overlook(now.allies);
    if (rays.sight.glances.empty()) return;
    const auto* const on_quarry = rays.sight.find(state.quarry);
    const auto& query = on_quarry != nullptr ? *on_quarry : rays.sight.glances[0];
    const Track<V>* const focus = state.vision.memory.focus();
    const V point = focus != nullptr && focus->key == query.key
                        ? query.sight.target.position + focus->aim_offset
                        : rays.lines[query.sight.first_line].ray.end();
    rays.laser_key = query.key;
    rays.laser =
        config.laser.list_rays(on_quarry != nullptr ? state.laser : typename Laser<V>::State{},
                               now.eye, query.sight.target, point, now.dt, rays);
  }

  THIGMO_INLINE void sense(State& state, const Situation<V>& now, auto& tick) const {
    Track<V>* const quarry = state.vision.memory.focus();
    update_mood(state, quarry, now);
    if (!tick.rays.noises.empty() || state.echo.is_waiting) [[unlikely]]
      listen(state, now, tick.rays, tick.navigator, tick.command.events);
    if (quarry != nullptr) shine(state, now, *quarry, tick);
    const bool may_fire = tick.command.beam && tick.command.beam->on_target && now.may_fire;
    if (!config.trigger.update(state.trigger, may_fire, now.dt) || !may_fire) return;
    const auto& laser = tick.rays.laser;
    const auto line = math::polar(laser.point - now.eye.position, tick.aim);
    const V shot = config.spread.scatter(state.random, line.direction, laser.target.velocity);
    if (!now.is_ally_in_line(now.eye.position + shot * line.length)) tick.fire(shot);
  }

  [[nodiscard]] static bool is_fighting(const State& state, const Situation<V>& /*now*/) {
    return state.mood == HunterMood::hunting || state.vision.turns_to();
  }

  THIGMO_INLINE Intent<V> think(State& state, const Situation<V>& now) const {
    if (const auto attacker = state.vision.turns_to()) [[unlikely]]
      return Intent<V>::hold().looking_at(*attacker);
    if (const Track<V>* const quarry = state.vision.memory.focus()) {
      const Course<V> direct = config.seek.seek(now.mover, quarry->last_known);
      return Intent<V>::approach(quarry->last_known, quarry->id, direct, Planning::always)
          .looking_at(quarry->last_known + quarry->aim_offset - config.vision.eye_offset);
    }
    if (state.mood == HunterMood::searching && now.is_done_with(state.last_known))
      set_mood(state, HunterMood::cruising);
    if (state.mood == HunterMood::searching)
      return Intent<V>::go_to(state.last_known).cruising_at(config.cruising_speed);
    return patrol_route(config.patrol, state.patrol, now).cruising_at(config.cruising_speed);
  }

  /// Between decisions its beam stays on the same spot.
  THIGMO_INLINE void carry_on(const State& state, const typename Types::Input& input,
                              typename Types::Command& command) const {
    if (state.mood != HunterMood::hunting) return;
    command.beam = {input.body.position + config.vision.eye_offset, state.beam_end,
                    state.is_beam_on_target};
  }

  static void report(const State& state, typename Types::Command& command) {
    command.mood = state.mood;
    if (state.mood == HunterMood::searching) command.last_known = state.last_known;
  }

 private:
  static void set_mood(State& state, HunterMood mood) {
    state.mood = mood;
    state.searched_for = 0;
    state.laser.is_on = false;
  }

  THIGMO_INLINE void update_mood(State& state, const Track<V>* quarry,
                                 const Situation<V>& now) const {
    if (quarry != nullptr) {
      if (state.mood != HunterMood::hunting || quarry->key != state.quarry)
        set_mood(state, HunterMood::hunting);
      state.quarry = quarry->key;
      state.last_known = quarry->last_known;
    } else if (state.mood == HunterMood::hunting) {
      set_mood(state, HunterMood::searching);
    } else if (state.mood == HunterMood::searching) {
      state.searched_for += now.dt;
      const bool is_closing = now.progress == Progress::under_way && config.give_up_time > 0;
      // The half tick keeps rounding in the sum from adding a whole one.
      if (state.searched_for + now.dt * Scalar<V>(1.5) > config.give_up_time && !is_closing)
        set_mood(state, HunterMood::cruising);
    }
  }

  /// While hunting it ignores noises, and while it searches for a lost target, faint ones.
  THIGMO_RARE void listen(State& state, const Situation<V>& now, const Rays& rays, auto& navigator,
                          Events& events) const {
    if (state.mood == HunterMood::hunting) state.echo = {};
    if (state.mood == HunterMood::hunting) return;
    const std::optional<Heard<V>> heard = hear_round_corners(
        state.echo, config.hearing, rays.noises, now.mover, navigator, now.heard);
    const bool is_chasing = state.mood == HunterMood::searching && state.quarry != no_id;
    if (!heard || !state.vision.is_news(*heard) || (is_chasing && heard->strength < Scalar<V>(0.5)))
      return;
    if (state.mood == HunterMood::cruising) events.raise(Event::alerted, no_id);
    set_mood(state, HunterMood::searching);
    state.quarry = no_id;
    state.last_known = heard->position;
  }

  THIGMO_INLINE void shine(State& state, const Situation<V>& now, Track<V>& quarry,
                           auto& tick) const {
    const Rays& rays = tick.rays;
    tick.command.target = quarry.id;
    if (rays.laser.line_count > 0 && rays.laser_key == quarry.key) {
      Beam<V> beam = config.laser.take_hits(state.laser, rays.laser, rays);
      const bool spares_ally = now.is_ally_in_line(rays.laser.point);
      beam.on_target &= !spares_ally;
      tick.command.beam = beam;
      tick.aim = rays.lines[rays.laser.first_line].ray.direction;
      quarry.is_shielded =
          spares_ally || (!beam.on_target && math::length_squared(beam.to - beam.from) <
                                                 math::squared(quarry.distance));
    } else {
      // With no ray for it in this tick, the beam is drawn as far as sight showed to be clear.
      const V point = quarry.last_known + quarry.aim_offset;
      tick.command.beam = Beam<V>{now.eye.position, point};
      tick.aim = math::polar(point - now.eye.position, now.eye.facing).direction;
    }
    state.beam_end = tick.command.beam->to;
    state.is_beam_on_target = tick.command.beam->on_target;
  }
};

/// Cruises between beacons, and chases and tases what it sees through a narrow cone.
template <Vector V, HunterPolicySet<V> Policies = HunterPolicies<V>>
class BasicHunter : public AgentBase<V, Policies, HunterMind<V, Policies>> {
 public:
  using BasicHunter::AgentBase::AgentBase;
};

using Drone3D = BasicHunter<glm::vec3>;  ///< The hunter in 3D. It flies.

#if defined(THIGMO_COMPILED)
THIGMO_AGENT_STEPS(extern, glm::vec3, HunterPolicies, HunterMind);
#endif

}  // namespace thigmo
