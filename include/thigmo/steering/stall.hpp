#pragma once

#include <thigmo/core/fields.hpp>
#include <thigmo/steering/mover.hpp>

namespace thigmo {

/// Notices that a body has stopped getting nearer its goal. Only the body's own movement counts, so
/// a goal that runs away is no stall.
template <Vector V>
struct StallDetector {
  using Real = Scalar<V>;

  /// s. A stall is reported between one and two of these after it begins. [> 0]
  Real patience = Real(1.25);
  /// The share of the free travel in that time that must be gained. [0, 1]
  Real progress = Real(0.15);

  struct State {
    V anchor = V(0);  ///< Where the body last made progress.
    Real waited = 0;  ///< s since then; 0 starts afresh.

    static void fields(auto& self, auto&& visit) {
      visit("anchor", self.anchor, ranges::place);
      visit("waited", self.waited, ranges::elapsed);
    }
  };

  /// Whether the body is stalled. `speed` is how fast it would go if it could.
  THIGMO_INLINE bool update(State& state, const Mover<V>& mover, const V& goal, Real speed) const {
    if (state.waited == 0) state.anchor = mover.position;
    state.waited += mover.dt;
    if (state.waited < patience) return false;
    const Real gained =
        math::length_of(goal - state.anchor) - math::length_of(goal - mover.position);
    if (gained >= progress * speed * patience) state.waited = 0;
    return state.waited > 0;
  }

  static void fields(auto& self, auto&& visit) {
    visit("patience", self.patience, ranges::positive);
    visit("progress", self.progress, ranges::share);
  }
};

}  // namespace thigmo
