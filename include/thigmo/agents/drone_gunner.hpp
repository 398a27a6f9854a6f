#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/agents/drone_types.hpp>

namespace thigmo {

/// The drone's mind while `is_gunner` is set. It fires only shots that can hit, turns to another
/// target if it has no line to the one that it prefers, and failing that moves to where it has one.
/// Internal: it may change in any release.
template <Vector V, class Policies>
struct GunnerMind {
  using Real = Scalar<V>;
  using Config = typename DroneTypes<V, Policies>::Config;
  using State = typename DroneTypes<V, Policies>::State;
  using Rays = typename DroneTypes<V, Policies>::Rays;

  /// What it aims at, and whether it fires.
  struct Shot {
    const Target<V>* target = nullptr;
    bool fires = false;
  };

  /// s that it waits for allies to pass. If each moved at once, it would cross the next one's line.
  static constexpr Real patience = 4;
  /// After this many moves among allies, it waits `long_wait` s before each further one.
  static constexpr std::uint8_t free_moves = 5;
  static constexpr Real long_wait = 60;

  const Config& config;

  /// The line to the preferred target comes first. While that is shut, the line to one rival
  /// follows, and then the places to move to.
  THIGMO_RARE void list_rays(const State& state, const Situation<V>& now, Rays& rays) const {
    auto targeting = state.targeting;
    const Target<V>* const preferred =
        config.targeting.choose(targeting, now.mover.position, now.targets).target;
    if (preferred == nullptr) return;
    config.gunnery.list_rays(now.eye, *preferred, rays);
    if (state.line != FiringLine::clear) {
      const std::size_t rival = rival_of(state, now, *preferred);
      if (rival < now.targets.size()) config.gunnery.list_rays(now.eye, now.targets[rival], rays);
    }
    if (state.line == FiringLine::shut && !holds_back(state) && is_near(now, *preferred))
      rays.places = vantage().list_rays(state.vantage, now, *preferred, config.gunnery, rays);
  }

  /// Leaves the place to move to, if any, in `state.vantage`. `dt` is this tick's
  /// own time step, where a paced drone's `now.dt` is the time since it last thought.
  THIGMO_RARE Shot think(State& state, const Situation<V>& now, const Intent<V>& order,
                         const Rays& rays, const Target<V>& preferred, Real dt) const {
    const Target<V>& target = engage(state, now, rays, preferred);
    const V& here = now.eye.position;
    state.sight_line = order.look != Look::none ? order.look_from(here) : lead(now, target, dt);
    const bool is_in_arc = turn_turret(state, now.eye.facing, dt);
    const bool may_fire =
        is_in_arc && !order.holds_fire && rays.lines.size() > 0 && state.line != FiringLine::shut &&
        config.gunnery.is_in_range(here, target) &&
        config.gunnery.is_on_aim(here, state.turret.aim, target) &&
        !now.is_ally_in_line(here + V(state.turret.aim) * math::length_of(target.position - here));
    const bool fires = config.trigger.update(state.trigger, may_fire, now.dt) && may_fire;
    if (state.line == FiringLine::shut) {
      look_for_line(state, now, rays, target);
    } else {
      if (!keeps_place(state, preferred)) state.vantage = {};
      state.at_a_loss_for = 0;
    }
    if (state.moves > 0 && !is_jostling(now, rays, preferred)) state.moves = 0;
    return {&target, fires};
  }

  /// Along `state.sight_line`. False if that is outside the arc, for a turret that has one.
  THIGMO_INLINE bool turn_turret(State& state, [[maybe_unused]] const V& facing, Real dt) const {
    if constexpr (std::is_same_v<typename Policies::Turret, Turret<V>>) {
      return config.turret.track(state.turret, state.sight_line, dt, facing);
    } else {
      config.turret.track(state.turret, state.sight_line, dt);
      return true;
    }
  }

  /// To the place that it has found for a line of fire, or else to the ring.
  [[nodiscard]] THIGMO_RARE Intent<V> move(const State& state, const Situation<V>& now,
                                           const Target<V>& target) const {
    if (state.vantage.has_place()) return Vantage<V>::go_there(state.vantage, now.mover);
    return Intent<V>::approach(target.position, target.id,
                               config.seek.seek(now.mover, target.position), Planning::when_stuck);
  }

 private:
  /// While its line is shut.
  void look_for_line(State& state, const Situation<V>& now, const Rays& rays,
                     const Target<V>& target) const {
    const bool had_place = state.vantage.has_place();
    const bool waits =
        holds_back(state) || (state.at_a_loss_for < patience && is_only_crossed(now, rays, target));
    if (!waits) vantage().steer(state.vantage, now, target, rays.places, rays);
    if (!had_place && state.vantage.has_place() && state.moves < free_moves) ++state.moves;
    state.at_a_loss_for = waits || !state.vantage.has_place() ? state.at_a_loss_for + now.dt : 0;
  }

  /// Each move shoves allies off their own lines, so a throng that kept trying would never rest.
  [[nodiscard]] static bool holds_back(const State& state) {
    return state.moves >= free_moves && !state.vantage.has_place() &&
           state.at_a_loss_for < long_wait;
  }

  [[nodiscard]] static bool is_still(const Situation<V>& now, const V& velocity) {
    return math::length_of(velocity) < now.mover.top_speed / 20;
  }

  /// Whether only allies can be keeping it from a line: its target is near, still and behind no
  /// wall.
  [[nodiscard]] bool is_jostling(const Situation<V>& now, const Rays& rays,
                                 const Target<V>& target) const {
    return is_still(now, target.velocity) && is_near(now, target) &&
           (rays.lines.size() == 0 || config.gunnery.is_clear(0, target, rays));
  }

  /// With a line, it stays at the place that gave it one until its target moves. The way back to
  /// the ring could lose the line again.
  [[nodiscard]] bool keeps_place(const State& state, const Target<V>& target) const {
    const Real range = math::length_of(state.vantage.place - target.position);
    return state.vantage.has_place() &&
           math::magnitude(range - state.vantage.range) < config.radius;
  }

  /// Whether all that is in its line is on the move.
  [[nodiscard]] bool is_only_crossed(const Situation<V>& now, const Rays& rays,
                                     const Target<V>& target) const {
    if (rays.lines.size() == 0 || !config.gunnery.is_clear(0, target, rays)) return false;
    bool is_blocked = false;
    for (const Body<V>& ally : now.allies) {
      // One that keeps pace with the target stays in the way too.
      is_blocked |=
          (is_still(now, ally.velocity) || is_still(now, ally.velocity - target.velocity)) &&
          config.gunnery.endangers(now.eye, target, ally, config.radius);
    }
    return !is_blocked;
  }

  /// Notes whose line is clear, and returns the target to aim at.
  const Target<V>& engage(State& state, const Situation<V>& now, const Rays& rays,
                          const Target<V>& preferred) const {
    if (state.line == FiringLine::none)
      state.line = FiringLine::clear;  // so that it looks next tick
    const std::size_t rival =
        state.line != FiringLine::clear ? rival_of(state, now, preferred) : now.targets.size();
    const bool has_rival = rival < now.targets.size();
    const auto has_line = [&](std::size_t first_line, const Target<V>& target) {
      return config.gunnery.is_clear(first_line, target, rays) &&
             !config.gunnery.endangers(now.eye, target, now.allies, config.radius);
    };
    // With no rays in this tick, what it last found stands.
    if (rays.lines.size() > 0 && now.dt > 0) {
      state.line = FiringLine::clear;
      if (!has_line(0, preferred)) {
        const bool hits_rival =
            has_rival && has_line(Gunnery<V>::rays_per_line, now.targets[rival]);
        state.line = hits_rival ? FiringLine::to_rival : FiringLine::shut;
        state.rival = static_cast<std::uint16_t>(hits_rival ? rival : rival + 1);
      }
    }
    return state.line == FiringLine::to_rival && has_rival ? now.targets[rival] : preferred;
  }

  /// The index of the next other target in range, from `state.rival` on; the list's size if none.
  [[nodiscard]] std::size_t rival_of(const State& state, const Situation<V>& now,
                                     const Target<V>& preferred) const {
    std::size_t first = now.targets.size();
    std::size_t index = 0;
    for (const Target<V>& target : now.targets) {
      if (&target != &preferred && config.gunnery.is_in_range(now.eye.position, target)) {
        if (index >= state.rival) return index;
        first = math::smaller(first, index);
      }
      ++index;
    }
    return first;
  }

  /// To the aim point, and on by as much as the stock turret trails a point that moves.
  [[nodiscard]] V lead(const Situation<V>& now, Target<V> target, Real dt) const {
    Real lag = now.dt - dt;
    if constexpr (std::is_same_v<typename Policies::Turret, Turret<V>>) {
      const Real time = config.turret.turn_time;
      if (dt < time) lag += math::squared(time - dt) / (2 * time - dt);
    }
    const V relative = target.velocity - now.mover.velocity;
    const V line = target.position - now.eye.position;
    // Only what crosses the line turns it, and close up not by more than half a radian.
    target.position += math::limited(math::across(relative, math::polar(line).direction) * lag,
                                     math::length_of(line) / 2);
    return config.gunnery.aim_point(now.eye.position, target) - now.eye.position;
  }

  /// Within its ring, if the seek policy has one, and within its range.
  [[nodiscard]] Vantage<V> vantage() const {
    Real reach = config.gunnery.range;
    if constexpr (requires { config.seek.hold_distance; })
      reach = math::smaller(math::larger(config.seek.hold_distance, 10 * config.radius), reach);
    return {reach};
  }

  /// Farther out, the way to the ring may yet open the line.
  [[nodiscard]] bool is_near(const Situation<V>& now, const Target<V>& target) const {
    return config.seek.seek(now.mover, target.position).distance < vantage().reach;
  }
};

}  // namespace thigmo
