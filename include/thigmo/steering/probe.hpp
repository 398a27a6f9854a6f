#pragma once

#include <cstdint>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/random.hpp>
#include <thigmo/steering/detail/rig.hpp>
#include <thigmo/steering/obstacles.hpp>
#include <thigmo/world/world.hpp>

namespace thigmo {

/// Finds obstacles with a few rays at a time. A rig of whiskers turns by the golden ratio on every
/// probe, so no tick rate leaves a blind spot, and four more rays sweep the strip ahead of the
/// body.
template <Vector V>
struct RotatingProbe {
  using Real = Scalar<V>;

  std::uint32_t whiskers = 4;  ///< How many rays feel for obstacles. [1, 8]
  Real length = Real(1.28);    ///< m from the body's centre. [> 0]
  Real sweep_width = 3;  ///< Body radii to each side that the sweep covers at its far end. [1, 10]
  Real interval = Real(0.05);    ///< s between probes, to the nearest tick; 0 is every tick. [0, 1]
  Real memory_time = Real(0.5);  ///< s until a hit is forgotten, to the next probe. [> 0]
  Real blind_time = Real(0.35);  ///< s of overdue probing that bring the body to a halt. [> 0]
  /// m. Above 0, a world with a `clearance` query is asked for the free space up to this, and no
  /// rays are cast while that proves they would miss. [>= 0]
  Real clearance_range = 0;
  Real obstacle_speed = 5;  ///< m/s that nothing approaches faster than; for that proof. [>= 0]
  /// rad. A 3D walker takes gentler slopes for floor. [0, 1.5]
  Real steepest_ground = degrees(Real(50));

  struct State {
    Obstacles<V> obstacles;    ///< The hits that it remembers.
    V probed_at = V(0);        ///< Where the body was at the latest probe.
    Real since_probe = 0;      ///< s.
    Real overdue = 0;          ///< s without the probes that were due; halved by each probe.
    Real clear = 0;            ///< m known to be free around `probed_at`.
    std::uint16_t seed = 0;    ///< Sets where the rig starts, and when the second probe is due.
    std::uint16_t probes = 0;  ///< So far; it wraps round.

    static void fields(auto& self, auto&& visit) {
      visit("obstacles", self.obstacles);
      visit("probed_at", self.probed_at, ranges::place);
      visit("since_probe", self.since_probe, ranges::elapsed);
      visit("overdue", self.overdue, ranges::elapsed);
      visit("clear", self.clear, ranges::not_negative);
      visit("seed", self.seed);
      visit("probes", self.probes);
    }
  };

  /// Seeds it, so that bodies that spawn together probe in different ticks.
  [[nodiscard]] State spawn(Random random) const {
    return {.obstacles = {}, .seed = static_cast<std::uint16_t>(random.next())};
  }

  /// Adds this tick's rays, if any are due, to an empty fan.
  THIGMO_INLINE void list_rays(const State& state, const Mover<V>& mover, Fan<V>& fan) const {
    if (is_due(state, mover)) list_due_rays(state, mover, fan);
  }

  /// Call on every tick, with an empty fan if no rays were cast.
  THIGMO_INLINE void take_hits(State& state, const Mover<V>& mover, const Fan<V>& fan) const {
    state.obstacles.set_resting(false);
    if (!fan.empty()) {
      const bool watches = is_watchful(state, mover);
      const Real before = watches ? math::length_of(offset_to_nearest(state, mover)) : 0;
      finish_probe(state, mover, fan.clearance);
      remember(state, mover, fan);
      state.obstacles.note_closing(watches && !state.obstacles.empty() &&
                                   math::length_of(offset_to_nearest(state, mover)) <
                                       before - mover.radius / 50);
    } else if (!is_due(state, mover)) {
      state.obstacles.set_resting(true);
      state.since_probe += mover.dt;
    } else if (const Real spare = clear_to_spare(state, mover); spare > 0) {
      finish_probe(state, mover, spare + reach(mover));
    } else {
      state.since_probe += mover.dt;
      state.overdue = math::smaller(state.overdue + mover.dt, blind_time);
    }
  }

  /// Lists, casts and takes. A bad position, velocity or `dt` changes nothing.
  template <class W>
  void sense(State& state, const Mover<V>& mover, const W& world) const {
    if (!detail::is_usable(mover)) return;
    Fan<V> fan;
    list_rays(state, mover, fan);
    raycast_fan(world, fan);
    take_hits(state, mover, fan);
  }

  /// The share of its top speed that the body can trust, given the probes it has gone without.
  [[nodiscard]] Real confidence(const State& state) const { return 1 - state.overdue / blind_time; }

  /// m that it probes ahead of a body moving at `speed`: far enough to brake in.
  [[nodiscard]] Real sweep_length(const Mover<V>& mover, Real speed) const {
    const Real braking = detail::stopping_distance(speed, mover.thrust, interval + mover.dt);
    return math::clamped(math::larger(braking, 3 * mover.radius) + mover.radius, length,
                         math::largest_input<Real>);
  }

  static void fields(auto& self, auto&& visit) {
    visit("whiskers", self.whiskers, Range{1, detail::most_whiskers});
    visit("length", self.length, ranges::in_metres(ranges::positive));
    visit("sweep_width", self.sweep_width, Range{1, 10});
    visit("interval", self.interval, ranges::share);
    visit("memory_time", self.memory_time, ranges::positive);
    visit("blind_time", self.blind_time, ranges::positive);
    visit("clearance_range", self.clearance_range, ranges::in_metres(ranges::not_negative));
    visit("obstacle_speed", self.obstacle_speed, ranges::in_metres(ranges::not_negative));
    if constexpr (dimensions<V> == 3) visit("steepest_ground", self.steepest_ground, Range{0, 1.5});
  }

 private:
  /// Most ticks have no probe, and are shorter for not holding this.
  THIGMO_RARE void list_due_rays(const State& state, const Mover<V>& mover, Fan<V>& fan) const {
    if (clear_to_spare(state, mover) > 0) return;
    fan.ignore = {mover.id, no_id};
    fan.clearance_wanted = state.obstacles.empty() ? clearance_range : 0;
    if constexpr (dimensions<V> == 3) {
      if (mover.up != V(0)) fan.ground = mover.up / detail::cos_sin(steepest_ground).cos;
    }
    // The strides are the golden ratio and the plastic number's two, which spread evenly together.
    const auto phase = [&](detail::Phase stride) {
      return start_of(state) + state.probes * stride;
    };
    const auto travel = math::polar(mover.velocity, mover.facing);
    const auto nearest = state.obstacles.empty()
                             ? math::Polar<V>{travel.direction, math::largest_input<Real>}
                             : math::polar(offset_to_nearest(state, mover), travel.direction);
    const bool is_close = nearest.length < 3 * mover.radius;
    detail::Strip<V> ahead{travel.direction, sweep_length(mover, travel.length),
                           mover.radius * sweep_width, mover.radius * Real(0.9)};
    const Real spread = detail::share_of<Real>(phase(0x91E10DA5U));
    const detail::Phase flank = phase(0xC13FA9A9U);
    // A body that covers more than its radius in a tick has few chances to find a thin wall.
    if (travel.length * mover.dt > mover.radius && whiskers <= 4) [[unlikely]]
      detail::add_far_sweep(fan, mover, ahead, spread, flank);
    // Every other sweep of a body that creeps by an obstacle looks for its very corner.
    const bool is_creeping = travel.length < mover.top_speed / 2 && state.probes % 2 == 0 &&
                             nearest.length < Real(1.5) * mover.radius;
    if (is_watchful(state, mover) || is_creeping) [[unlikely]]
      ahead = {nearest.direction, length, length * Real(0.6), 0};
    const bool flies = dimensions<V> == 3 && math::is_same(mover.up, V(0));
    detail::add_sweep(fan, mover, ahead,
                      flies ? detail::tube_ends(spread) : detail::wide_ends(spread), flank);
    // At speed the whiskers look ahead, and to the side where the end of a wall is being rounded.
    const V lean =
        is_close ? math::polar(travel.direction + nearest.direction).direction : travel.direction;
    const Real haste = math::smaller(travel.length / (mover.top_speed + math::negligible<Real>), 1);
    detail::add_whiskers(fan, mover, whiskers, length,
                         detail::share_of<Real>(phase(detail::golden_phase)), flank,
                         lean * (Real(0.8) * haste));
  }

  static detail::Phase start_of(const State& state) { return state.seed * 0x85EBCA6BU; }

  [[nodiscard]] bool is_due(const State& state, const Mover<V>& mover) const {
    return state.probes == 0 || state.since_probe + Real(1.5) * mover.dt > interval;
  }

  /// At rest, or backing away, the sweep watches the nearest obstacle in place of the way ahead.
  [[nodiscard]] THIGMO_INLINE static bool is_watchful(const State& state, const Mover<V>& mover) {
    if (state.obstacles.empty()) return false;
    return math::length_squared(mover.velocity) < math::squared(mover.top_speed / 50) ||
           (state.obstacles.is_closing() && state.probes % 4 != 0);
  }

  THIGMO_INLINE static V offset_to_nearest(const State& state, const Mover<V>& mover) {
    return math::flattened(state.obstacles.nearest(mover.position) - mover.position, mover.up);
  }

  /// m from the body's centre that no ray of this tick passes.
  [[nodiscard]] Real reach(const Mover<V>& mover) const {
    return sweep_length(mover, math::length_of(mover.velocity)) + mover.radius;
  }

  /// m by which the known free space still outreaches the rays; 0 or less if it does not.
  [[nodiscard]] THIGMO_INLINE Real clear_to_spare(const State& state, const Mover<V>& mover) const {
    if (state.clear <= length) return 0;
    const Real closed_in = obstacle_speed * (state.since_probe + mover.dt);
    return state.clear - closed_in - math::length_of(mover.position - state.probed_at) -
           reach(mover);
  }

  THIGMO_INLINE void finish_probe(State& state, const Mover<V>& mover, Real clear) const {
    // Short waits for a ray budget do not age the hits, or few probes would mean few hits known.
    const Real waited = state.since_probe < memory_time ? math::smaller(state.since_probe, interval)
                                                        : state.since_probe;
    state.obstacles.age(waited + mover.dt, memory_time);
    // A random start spreads the probes of a crowd that spawned together over the frames.
    state.since_probe =
        state.probes == 0 ? interval * detail::share_of<Real>(start_of(state) * 257) : 0;
    state.overdue = state.overdue > Real(1e-3) ? state.overdue / 2 : 0;
    state.probed_at = mover.position;
    state.clear = clear;
    ++state.probes;
  }

  THIGMO_INLINE void remember(State& state, const Mover<V>& mover, const Fan<V>& fan) const {
    // What lies just ahead matters more than what has been passed.
    const V focus = mover.position + mover.velocity * Real(0.1);
    fan.for_each_hit([&](const Ray<V>& ray, Real distance) THIGMO_INLINE_LAMBDA {
      state.obstacles.add(detail::hit_point(mover, start_of(state), ray, distance), focus,
                          mover.radius / 2);
    });
  }
};

}  // namespace thigmo
