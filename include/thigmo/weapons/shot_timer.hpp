#pragma once

#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/random.hpp>

namespace thigmo {

/// Paces shots. It keeps running while its owner may not fire.
template <std::floating_point Real = float>
struct ShotTimer {
  Real cooldown = Real(1.5);  ///< s between shots. [> 0]
  /// Each wait is the cooldown plus or minus up to this share of it. [0, 1]
  Real jitter = Real(0.25);
  bool saves_shot = false;  ///< Whether a shot that may not be fired waits, or is skipped.

  struct State {
    Real wait = 0;  ///< s to the next shot.
    Random random;  ///< For the jitter.

    static void fields(auto& self, auto&& visit) {
      visit("wait", self.wait, ranges::elapsed);
      visit("random", self.random);
    }
  };

  /// With `saves_shot` the first shot is ready at once; otherwise it takes a wait.
  [[nodiscard]] State spawn(Random random) const {
    const Real wait = saves_shot ? 0 : draw(random);
    return {wait, random};
  }

  /// Whether a shot goes off in this tick; at most one does. A bad `dt` changes nothing.
  THIGMO_INLINE bool update(State& state, bool may_fire, Real dt) const {
    if (!math::is_time_step(dt)) return false;
    const Real left = state.wait - dt;
    if (left > 0 || (saves_shot && !may_fire)) {
      state.wait = math::larger(left, 0);
      return false;
    }
    // Carrying the overshoot keeps the rate of fire the same at any tick rate.
    const Real overshoot = state.wait > 0 ? left : 0;
    const Real wait = draw(state.random);
    state.wait = wait + overshoot > 0 ? wait + overshoot : wait;
    return may_fire;
  }

  static void fields(auto& self, auto&& visit) {
    visit("cooldown", self.cooldown, ranges::positive);
    visit("jitter", self.jitter, ranges::share);
    visit("saves_shot", self.saves_shot);
  }

 private:
  Real draw(Random& random) const { return cooldown * random.between(1 - jitter, 1 + jitter); }
};

}  // namespace thigmo
