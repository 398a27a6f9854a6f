#pragma once

#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/fields.hpp>

namespace thigmo {

/// Kept by the game for each victim of a taser. A hit slows briefly, and quick hits add up to a
/// stun.
template <std::floating_point Real = float>
struct StunMeter {
  Real per_hit = Real(0.35);     ///< Added to the meter, which stuns at 1. [0, 1]
  Real decay = Real(0.25);       ///< Taken off it each second. [>= 0]
  Real slow_time = Real(0.3);    ///< s that a hit slows for. [>= 0]
  Real slow_factor = Real(0.6);  ///< The share of its speed that a slowed victim keeps. [0, 1]
  Real stun_time = 2;            ///< s that a stun lasts. [>= 0]

  struct State {
    Real meter = 0;        ///< 0 to 1.
    Real slowed_for = 0;   ///< s left.
    Real stunned_for = 0;  ///< s left.

    static void fields(auto& self, auto&& visit) {
      visit("meter", self.meter, ranges::share);
      visit("slowed_for", self.slowed_for, ranges::not_negative);
      visit("stunned_for", self.stunned_for, ranges::not_negative);
    }
  };

  /// Whether this hit stuns. Hits on a stunned victim do nothing, so every stun ends.
  bool hit(State& state) const {
    if (is_stunned(state)) return false;
    state.slowed_for = slow_time;
    state.meter += per_hit;
    if (state.meter < 1) return false;
    state = {.stunned_for = stun_time};
    return true;
  }

  /// A zero, negative or NaN `dt` changes nothing.
  void update(State& state, Real dt) const {
    if (!math::is_time_step(dt)) return;
    state.meter = math::larger(state.meter - decay * dt, 0);
    state.slowed_for = math::larger(state.slowed_for - dt, 0);
    state.stunned_for = math::larger(state.stunned_for - dt, 0);
  }

  /// True for `stun_time` after the hit that fills the meter.
  [[nodiscard]] bool is_stunned(const State& state) const { return state.stunned_for > 0; }

  /// What to multiply the victim's speed by: 0 to 1.
  [[nodiscard]] Real speed_factor(const State& state) const {
    if (is_stunned(state)) return 0;
    return state.slowed_for > 0 ? slow_factor : 1;
  }

  static void fields(auto& self, auto&& visit) {
    visit("per_hit", self.per_hit, ranges::share);
    visit("decay", self.decay, ranges::not_negative);
    visit("slow_time", self.slow_time, ranges::not_negative);
    visit("slow_factor", self.slow_factor, ranges::share);
    visit("stun_time", self.stun_time, ranges::not_negative);
  }
};

}  // namespace thigmo
