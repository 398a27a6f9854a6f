#pragma once

#include <thigmo/core/detail/trigonometry.hpp>
#include <thigmo/core/fields.hpp>

namespace thigmo {

/// An aim that eases the short way towards a target, whichever way the body faces.
template <Vector V>
struct Turret {
  using Real = Scalar<V>;

  /// s. Each tick closes 1 - (1 - dt / turn_time)² of the remaining angle. [>= 0]
  Real turn_time = Real(0.1);

  struct State {
    V aim = unit_along<V>(Axis::x);  ///< Unit.

    static void fields(auto& self, auto&& visit) { visit("aim", self.aim, ranges::direction); }
  };

  /// `offset` runs from the turret to its target. A bad offset or `dt` changes nothing.
  THIGMO_INLINE void track(State& state, const V& offset, Real dt) const {
    if (!math::is_time_step(dt) || !(math::length_squared(offset) < Real(1e37))) return;
    const V wanted = math::polar(offset, state.aim).direction;
    const Real share = dt < turn_time ? 1 - math::squared(1 - dt / turn_time) : 1;
    const V chord = wanted - state.aim;
    if (math::length_squared(chord) < math::squared(Real(0.05))) {
      // So short a chord is its arc to 1e-5 rad, and one Newton step restores unit length.
      const V blend = state.aim + chord * share;
      state.aim = blend * (Real(1.5) - Real(0.5) * math::length_squared(blend));
    } else {
      state.aim =
          detail::turned(state.aim, wanted, V(0), [share](Real angle) { return angle * share; });
    }
  }

  static void fields(auto& self, auto&& visit) {
    visit("turn_time", self.turn_time, ranges::not_negative);
  }
};

}  // namespace thigmo
