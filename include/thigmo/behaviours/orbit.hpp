#pragma once

#include <thigmo/behaviours/detail/common.hpp>

namespace thigmo {

/// Circles a target, which may move. A flier circles level with it.
template <Vector V>
struct Orbit {
  using Real = Scalar<V>;

  Real radius = 4;  ///< m from the centre that it circles at. [> 0]
  /// m/s round the circle, or less if the body's thrust could not hold it on one so tight. [>= 0]
  Real speed = 2;
  bool clockwise = false;  ///< Seen from above; in 2D, with y up.

  /// Add `.looking_at(centre.position)` to strafe. Nothing for a bad target.
  [[nodiscard]] Intent<V> steer(const Situation<V>& now, const Target<V>& centre) const {
    if (!detail::can_steer(now, centre)) return {};
    const Mover<V>& mover = now.mover;
    const V& up = now.eye.up;
    const V offset = detail::offset_to(mover, centre.position);
    const V outwards = detail::level_direction(-offset, up, detail::level_facing(mover.facing, up));
    const auto to_ring = math::polar(offset + outwards * radius);
    const V drift = math::flattened(centre.velocity, mover.up);
    const Real spare = math::larger(mover.top_speed - math::length_of(drift), mover.top_speed / 4);
    const Real pace =
        math::smaller(math::smaller(speed, spare), math::root(mover.thrust * radius * Real(0.6)));
    // Half a step round, the tangent is the chord, which ends on the circle.
    const Real half_step = math::smaller(pace * mover.dt / (2 * radius), 1);
    const V chord = math::rotated(outwards, (pi<Real> / 2 + half_step) * (clockwise ? -1 : 1), up);
    const Real closing = math::smaller(
        detail::approach_speed(mover, mover.top_speed, to_ring.length), to_ring.length * 2);
    // From far off it makes straight for the circle.
    const Real nearness = radius / (radius + math::squared(to_ring.length) / radius);
    return Intent<V>::along(drift + chord * (pace * nearness) + to_ring.direction * closing);
  }

  static void fields(auto& self, auto&& visit) {
    visit("radius", self.radius, ranges::in_metres(ranges::positive));
    visit("speed", self.speed, ranges::in_metres(ranges::not_negative));
    visit("clockwise", self.clockwise);
  }
};

using Orbit2 = Orbit<glm::vec2>;
using Orbit3 = Orbit<glm::vec3>;

}  // namespace thigmo
