#pragma once

#include <thigmo/behaviours/detail/common.hpp>
#include <thigmo/weapons/lead.hpp>

// Chasing. With a navigator, both take a path when the straight way is blocked.
namespace thigmo {

/// Heads a target off, brakes as it catches up, and then stays with it.
template <Vector V>
struct Pursue {
  using Real = Scalar<V>;

  Real prediction = 5;  ///< s that it looks ahead at most; 0 is plain seeking. [0, 100]
  Real stand_off = 0;   ///< m, centre to centre, at which it has arrived. [>= 0]

  /// Nothing for a bad target.
  [[nodiscard]] Intent<V> steer(const Situation<V>& now, const Target<V>& target) const {
    if (!detail::can_steer(now, target)) return {};
    const Mover<V>& mover = now.mover;
    const auto line = math::polar(detail::offset_to(mover, target.position), mover.facing);
    const Real gap = math::larger(line.length - stand_off, 0);
    const V drift = math::flattened(target.velocity, mover.up);
    const V offset = line.direction * line.length;
    // One that cannot be caught is led by the time to where it is now.
    const Real time = intercept_time(offset, drift, mover.top_speed)
                          .value_or(line.length / (mover.top_speed + math::negligible<Real>));
    const V lead = offset + drift * math::smaller(time, prediction);
    V velocity = math::polar(lead, line.direction).direction * mover.top_speed;
    // It brakes as the target sees it, so that it ends at the target's velocity and not at rest.
    const Real closing = math::length_of(velocity - drift);
    const Real allowed = detail::approach_speed(mover, closing, gap);
    if (allowed < closing) {
      const Real too_near = math::larger(stand_off - line.length, 0);
      velocity = drift + line.direction *
                             (allowed - detail::approach_speed(mover, mover.top_speed, too_near));
    }
    const auto way = math::polar(velocity, line.direction);
    return Intent<V>::approach(target.position, target.id,
                               {way.direction, math::smaller(way.length, mover.top_speed), gap},
                               Planning::when_stuck);
  }

  static void fields(auto& self, auto&& visit) {
    visit("prediction", self.prediction, Range{0, 100});
    visit("stand_off", self.stand_off, ranges::in_metres(ranges::not_negative));
  }
};

/// Flies a collision course at top speed and never brakes, as a missile or a tackler does.
template <Vector V>
struct Intercept {
  using Real = Scalar<V>;

  Real horizon = 30;  ///< s. It lets a target go that it cannot meet within this. [> 0]

  /// Nothing for a target that gets away, so that `first_of` falls back on something else.
  [[nodiscard]] Intent<V> steer(const Situation<V>& now, const Target<V>& target) const {
    if (!detail::can_steer(now, target)) return {};
    const Mover<V>& mover = now.mover;
    const V offset = detail::offset_to(mover, target.position);
    const V velocity = math::flattened(target.velocity, mover.up);
    const auto time = intercept_time(offset, velocity, mover.top_speed);
    if (!time || *time > horizon) return {};
    const auto way = math::polar(offset + velocity * *time, mover.facing);
    return Intent<V>::approach(target.position, target.id,
                               {way.direction, mover.top_speed, way.length}, Planning::when_stuck);
  }

  static void fields(auto& self, auto&& visit) { visit("horizon", self.horizon, ranges::positive); }
};

using Pursue2 = Pursue<glm::vec2>;
using Pursue3 = Pursue<glm::vec3>;
using Intercept2 = Intercept<glm::vec2>;
using Intercept3 = Intercept<glm::vec3>;

}  // namespace thigmo
