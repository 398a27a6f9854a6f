#pragma once

#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/fields.hpp>

namespace thigmo {

/// Keeps an agent asleep while it is off screen, and for a moment after, so it never strikes
/// unseen.
template <std::floating_point Real = float>
struct WakeTimer {
  Real wake_time = 1;  ///< s that it takes to wake. [>= 0]

  struct State {
    Real on_screen_for = 0;  ///< s, up to the wake time.

    static void fields(auto& self, auto&& visit) {
      visit("on_screen_for", self.on_screen_for, ranges::elapsed);
    }
  };

  /// Whether it is awake at the end of this tick. A bad `dt` changes nothing.
  bool update(State& state, bool on_screen, Real dt) const {
    if (on_screen && state.on_screen_for >= wake_time) return true;
    if (math::is_time_step(dt))
      state.on_screen_for = on_screen ? math::smaller(state.on_screen_for + dt, wake_time) : 0;
    return on_screen && state.on_screen_for >= wake_time;
  }

  static void fields(auto& self, auto&& visit) {
    visit("wake_time", self.wake_time, ranges::not_negative);
  }
};

}  // namespace thigmo
