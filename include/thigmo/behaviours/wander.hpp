#pragma once

#include <thigmo/behaviours/detail/common.hpp>
#include <thigmo/core/random.hpp>

namespace thigmo {

/// Roams in smooth curves. Its rate of turn glides from one random value to the next by the clock,
/// so a seed takes the same way at any tick rate.
template <Vector V>
struct Wander {
  using Real = Scalar<V>;

  Real speed = Real(1.5);              ///< m/s at which it wanders. [>= 0]
  Real turn_rate = degrees(Real(90));  ///< rad/s at most, where nothing is in the way. [0, 100]
  Real change_time = 1;                ///< s between random values. [0.01, 1000]
  Real climb = degrees(Real(15));      ///< rad that a flier climbs or dives at, at most. [0, 1.5]

  struct State {
    V heading = V(0);    ///< Level and unit; zero until it starts.
    Real phase = 0;      ///< The share of the way from one random value to the next.
    Random random = {};  ///< Gives the rates of turn and climb.

    static void fields(auto& self, auto&& visit) {
      visit("heading", self.heading, ranges::direction);
      visit("phase", self.phase, ranges::share);
      visit("random", self.random);
    }
  };

  /// Bodies with the same `random` wander alike.
  [[nodiscard]] State spawn(Random random) const { return {.random = random}; }

  /// It sets off the way that the body faces.
  Intent<V> steer(State& state, const Situation<V>& now) const {
    if (!detail::can_steer(now)) return {};
    const V& up = now.eye.up;
    const Real dt = math::smaller(detail::elapsed(now.dt), change_time);
    V heading =
        detail::level_direction(state.heading, up, detail::level_facing(now.mover.facing, up));
    // Taking the rate in mid-step is what makes long and short steps agree.
    advance(state, dt / 2);
    heading = math::rotated(heading, noise(state, 0) * turn_rate * dt, up);
    advance(state, dt / 2);
    state.heading = deflected(heading, now, dt);
    if (now.mover.up != V(0) || dimensions<V> == 2) return Intent<V>::along(state.heading * speed);
    const Real pitch = noise(state, 1) * climb;
    return Intent<V>::along((state.heading * math::cos(pitch) + up * math::sin(pitch)) * speed);
  }

  static void fields(auto& self, auto&& visit) {
    visit("speed", self.speed, ranges::in_metres(ranges::not_negative));
    visit("turn_rate", self.turn_rate, Range{0, 100});
    visit("change_time", self.change_time, Range{0.01, 1000});
    if constexpr (dimensions<V> == 3) visit("climb", self.climb, Range{0, 1.5});
  }

 private:
  void advance(State& state, Real dt) const {
    state.phase += dt / change_time;
    if (state.phase < 1) return;
    state.phase -= 1;
    state.random.next();
  }

  /// From -1 to 1, and smooth in time.
  static Real noise(const State& state, unsigned channel) {
    Random keys = state.random;
    const auto draw = [&] { return Random(keys.next() + channel).between(Real(-1), Real(1)); };
    const Real from = draw();
    const Real to = draw();
    return from + (to - from) * state.phase * state.phase * (3 - 2 * state.phase);
  }

  /// A body that a wall or another behaviour has turned aside wanders on from there.
  [[nodiscard]] V deflected(const V& heading, const Situation<V>& now, Real dt) const {
    const V& up = now.eye.up;
    const auto travel = math::polar(math::flattened(now.mover.velocity, up), heading);
    const Real slack = Real(0.15) + turn_rate * dt;
    const Real excess = math::larger(math::angle_between(heading, travel.direction) - slack, 0);
    if (excess == 0 || travel.length < speed / 10) return math::polar(heading).direction;
    return math::turned_towards(heading, travel.direction, excess * detail::easing(dt, Real(0.2)),
                                up);
  }
};

using Wander2 = Wander<glm::vec2>;
using Wander3 = Wander<glm::vec3>;

}  // namespace thigmo
