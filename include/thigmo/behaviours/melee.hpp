#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/behaviours/detail/common.hpp>
#include <thigmo/world/world.hpp>
#include <utility>

namespace thigmo {

namespace detail {

/// The room round a point, sector by sector. Its `share` of a bearing runs from 0 to 1 round the
/// circle and hardly grows along a wall, so even shares spread over the open sides.
template <class Real>
struct Surrounds {
  static constexpr std::size_t sectors = 16;

  std::array<Real, sectors> room{};        ///< m.
  std::array<Real, sectors + 1> before{};  ///< How many open sectors come before each.

  /// Bearings are in turns, from 0 to 1.
  [[nodiscard]] static std::size_t sector_of(Real bearing) {
    return smaller(static_cast<std::size_t>(larger(bearing, 0) * sectors), sectors - 1);
  }

  [[nodiscard]] Real share(Real bearing) const {
    const std::size_t i = sector_of(bearing);
    const Real into = bearing * sectors - static_cast<Real>(i);
    return (before[i] + (before[i + 1] - before[i]) * into) / before.back();
  }

  [[nodiscard]] Real bearing(Real share) const {
    const Real open = (share - std::floor(share)) * before.back();
    std::size_t i = 0;
    while (i + 1 < sectors && before[i + 1] < open) ++i;
    return (static_cast<Real>(i) + (open - before[i]) / (before[i + 1] - before[i])) / sectors;
  }
};

}  // namespace detail

/// Spreads attackers round one target, and lets a few strike at a time while the rest wait on a
/// wider ring. `update` it about ten times a second, and give each attacker its `order` in every
/// tick.
template <Vector V>
struct Melee {
  using Real = Scalar<V>;
  static constexpr std::size_t rays_per_update = detail::Surrounds<Real>::sectors;  ///< At most.

  std::uint32_t strikers = 3;  ///< How many may strike at once.
  Real reach = Real(0.4);      ///< m from a striker's surface to the target's. [>= 0]
  /// m likewise for one who waits; up to twice that among many. [> 0]
  Real wait_distance = Real(2.5);
  /// s that a turn lasts from getting within reach. It ends after thrice this in any case. [> 0]
  Real turn_time = 3;
  Axis up = Axis::y;  ///< 3D only.

  /// One for each attacker. Start it as `{}`, and again for a new target.
  struct State {
    bool has_place = false;  ///< False while it is too far off to be given one.
    bool has_turn = false;   ///< Whether it may strike.
    V offset = V(0);         ///< m from the target to where it is sent.
    Real bearing = 0;        ///< Of its body from the target, in turns.
    Real waited = 0;         ///< s since its turn ended, or began.
    Real struck_for = 0;     ///< s within reach in this turn.

    static void fields(auto& self, auto&& visit) {
      visit("has_place", self.has_place);
      visit("has_turn", self.has_turn);
      visit("offset", self.offset, Range{-1e17, 1e17});
      visit("bearing", self.bearing, ranges::share);
      visit("waited", self.waited, ranges::elapsed);
      visit("struck_for", self.struck_for, ranges::elapsed);
    }
  };

  /// `states` and `attackers` match by index, and `dt` is the time since the last update. A bad
  /// target or `dt` changes nothing, and a bad attacker gets no place.
  template <World<V> W>
  void update(std::span<State> states, Items<Body<V>> attackers, const Body<V>& target, Real dt,
              const W& world) const {
    if (!detail::is_usable(target) || !math::is_time_step(dt)) return;
    Ring ring{.target = target};
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (i < attackers.size() && is_near(attackers[i], target)) {
        join(ring, states[i], attackers[i], dt);
      } else {
        states[i] = {};
      }
    }
    if (ring.count == 0) return;
    measure(ring, attackers, world);
    grant_turns(states);
    deal_places(ring, states, attackers);
  }

  /// To its place, facing the target, and holding fire unless it has a turn. With no place, it only
  /// holds fire.
  [[nodiscard]] static Intent<V> order(const State& state, const Body<V>& target) {
    if (!state.has_place) return Intent<V>{}.holding_fire();
    Intent<V> intent =
        Intent<V>::go_to(Target<V>{no_id, target.position + state.offset, target.velocity})
            .looking_at(target.position + target.centre_offset);
    intent.holds_fire = !state.has_turn;
    return intent;
  }

  static void fields(auto& self, auto&& visit) {
    visit("strikers", self.strikers);
    visit("reach", self.reach, ranges::in_metres(ranges::not_negative));
    visit("wait_distance", self.wait_distance, ranges::in_metres(ranges::positive));
    visit("turn_time", self.turn_time, ranges::positive);
    if constexpr (dimensions<V> == 3) visit("up", self.up, ranges::up_to(Axis::z));
  }

 private:
  using Surrounds = detail::Surrounds<Real>;

  struct Ring {
    const Body<V>& target;
    Real count = 0;
    Real widest = 0;  ///< m; of the attackers.
    Real radius = 0;  ///< m; of the waiting ring.
    Surrounds surrounds = {};
  };

  [[nodiscard]] V axis() const { return unit_along<V>(up); }
  [[nodiscard]] V zero_bearing() const {
    return detail::level_facing(unit_along<V>(Axis::x), axis());
  }
  [[nodiscard]] V towards(Real bearing) const {
    return math::rotated(zero_bearing(), 2 * pi<Real> * bearing, axis());
  }

  /// A body that gives no radius counts as a default agent's.
  static Real radius_of(const Body<V>& body) { return body.radius > 0 ? body.radius : Real(0.35); }

  static Real gap(const Body<V>& attacker, const Body<V>& target) {
    return math::length_of(attacker.position - target.position) - radius_of(attacker) -
           radius_of(target);
  }

  [[nodiscard]] bool is_near(const Body<V>& attacker, const Body<V>& target) const {
    return detail::is_usable(attacker) && gap(attacker, target) < reach + 3 * wait_distance;
  }

  /// Counts it in, runs its clocks, and ends a turn that is over.
  void join(Ring& ring, State& state, const Body<V>& body, Real dt) const {
    ring.count += 1;
    ring.widest = math::larger(ring.widest, radius_of(body));
    const V offset = body.position - ring.target.position;
    const Real turns =
        math::atan2(dot(offset, towards(Real(0.25))), dot(offset, zero_bearing())) / (2 * pi<Real>);
    state.bearing = math::clamped(turns < 0 ? turns + 1 : turns, 0, 1);
    state.has_place = true;
    state.waited += dt;
    if (state.has_turn && gap(body, ring.target) < reach + radius_of(body)) state.struck_for += dt;
    if (!state.has_turn || (state.struck_for < turn_time && state.waited < 3 * turn_time)) return;
    state.has_turn = false;
    state.waited = state.struck_for = 0;
  }

  void measure(Ring& ring, Items<Body<V>> attackers, const auto& world) const {
    const Real contact = radius_of(ring.target) + ring.widest;
    const Real farthest = contact + 2 * wait_distance;
    Surrounds& around = ring.surrounds;
    for (std::size_t i = 0; i < Surrounds::sectors; ++i) {
      const auto hit = detail::raycast(
          world, Ray<V>{ring.target.position + ring.target.centre_offset,
                        towards((static_cast<Real>(i) + Real(0.5)) / Surrounds::sectors),
                        farthest + 2 * ring.widest,
                        Purpose::plan,
                        {ring.target.id, no_id}});
      // In a physics engine the attackers are shapes too.
      const bool is_wall = hit && detail::is_usable(*hit) && !is_one_of(attackers, hit->id);
      around.room[i] = is_wall ? hit->distance - 2 * ring.widest : farthest;
      const bool is_open = around.room[i] > contact + reach + ring.widest;
      around.before[i + 1] = around.before[i] + (is_open ? 1 : Real(0.02));
    }
    const Real open_angle = 2 * pi<Real> * around.before.back() / Surrounds::sectors;
    ring.radius =
        math::clamped(ring.count * 3 * ring.widest / open_angle, contact + wait_distance, farthest);
  }

  /// Two within an eighth of a turn of each other cannot both get within reach.
  static bool is_behind_striker(std::span<const State> states, const State& waiter) {
    bool found = false;
    for (const State& state : states) {
      const Real apart = math::magnitude(state.bearing - waiter.bearing);
      found |= state.has_turn && math::smaller(apart, 1 - apart) < Real(0.125);
    }
    return found;
  }

  /// To those who have waited longest. One who is behind a striker waits a little longer.
  void grant_turns(std::span<State> states) const {
    std::uint32_t taken = 0;
    for (State& state : states) {
      state.has_turn = state.has_turn && taken < strikers;
      taken += state.has_turn ? 1U : 0U;
    }
    for (; taken < strikers; ++taken) {
      State* next = nullptr;
      Real best = 0;
      for (State& state : states) {
        if (!state.has_place || state.has_turn) continue;
        const Real claim = state.waited - (is_behind_striker(states, state) ? 3 * turn_time : 0);
        if (next != nullptr && claim <= best) continue;
        next = &state;
        best = claim;
      }
      if (next == nullptr) return;
      next->has_turn = true;
      next->waited = 0;
    }
  }

  /// The share of the circle that comes before an attacker, if all are evenly spread.
  static Real even_share(std::span<const State> states, std::size_t index, Real count) {
    Real before = 0;
    for (std::size_t i = 0; i < states.size(); ++i) {
      const bool is_before =
          std::pair(states[i].bearing, i) < std::pair(states[index].bearing, index);
      before += states[i].has_place && is_before ? Real(1) : Real(0);
    }
    return before / count;
  }

  /// They keep their order round the target, so none has to cross another's way. The even places
  /// are turned to where that takes the least walking.
  void deal_places(const Ring& ring, std::span<State> states, Items<Body<V>> attackers) const {
    Real turn = (1 / ring.count - 1) / 2;
    for (const State& state : states)
      turn += state.has_place ? ring.surrounds.share(state.bearing) / ring.count : 0;
    for (std::size_t i = 0; i < states.size(); ++i) {
      State& state = states[i];
      if (!state.has_place) continue;
      const Real wanted = ring.surrounds.bearing(turn + even_share(states, i, ring.count));
      // It is sent an eighth of a turn at a time, so that it walks round the ring and not across
      // it.
      const Real step = math::wrapped(2 * pi<Real> * (wanted - state.bearing)) / (2 * pi<Real>);
      const Real bearing = state.bearing + math::clamped(step, Real(-0.125), Real(0.125));
      const Real inner = radius_of(ring.target) + radius_of(attackers[i]) + reach;
      const Real room = ring.surrounds.room[Surrounds::sector_of(bearing - std::floor(bearing))];
      state.offset =
          towards(bearing) *
          (state.has_turn ? inner : math::larger(math::smaller(ring.radius, room), inner));
    }
  }
};

using Melee2 = Melee<glm::vec2>;
using Melee3 = Melee<glm::vec3>;

}  // namespace thigmo
