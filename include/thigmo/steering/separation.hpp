#pragma once

#include <thigmo/core/body.hpp>
#include <thigmo/core/fields.hpp>
#include <thigmo/steering/detail/rig.hpp>
#include <thigmo/steering/mover.hpp>

namespace thigmo {

/// Bends a course away from nearby agents, and to one side of those ahead so that they pass.
template <Vector V>
struct Separation {
  using Real = Scalar<V>;

  /// Neighbours nearer than this many body radii, centre to centre, push. [2.1, 100]
  Real spacing = 4;
  Real strength = 2;  ///< The push of a touching neighbour, in top speeds. [0, 100]
  /// s. A neighbour pushes from where it will pass within this time. [0, 10]
  Real look_ahead = Real(0.4);

  /// `neighbours` may hold the mover's own body if that has an id. Bad ones are skipped.
  [[nodiscard]] THIGMO_INLINE Course<V> steer(const Mover<V>& mover, Items<Body<V>> neighbours,
                                              const Course<V>& course) const {
    return neighbours.empty() ? course : push_apart(mover, neighbours, course);
  }

  static void fields(auto& self, auto&& visit) {
    visit("spacing", self.spacing, Range{2.1, 100});
    visit("strength", self.strength, Range{0, 100});
    visit("look_ahead", self.look_ahead, Range{0, 10});
  }

 private:
  /// The way out of a dead-centre meeting. The other body, whose drift is opposite, goes the other
  /// way.
  THIGMO_RARE static V tie_break(Mover<V> mover, V drift) {
    const auto closing = math::polar(math::flattened(drift, mover.up));
    return closing.length > mover.radius ? math::perpendicular(closing.direction, mover.up)
                                         : detail::escape_direction(mover, 0);
  }

  [[nodiscard]] THIGMO_INLINE Course<V> push_apart(const Mover<V>& mover, Items<Body<V>> neighbours,
                                                   const Course<V>& course) const {
    const Real range = spacing * mover.radius;
    V push(0);
    for (const Body<V>& neighbour : neighbours) {
      const V drift = mover.velocity - neighbour.velocity;
      V offset = mover.position - neighbour.position;
      offset += drift * math::clamped(-dot(offset, drift) / (dot(drift, drift) + Real(1e-6)), 0,
                                      look_ahead);
      if (!(math::length_squared(offset) < range * range)) continue;
      if (neighbour.id == mover.id && mover.id != no_id) continue;
      auto away = math::polar(math::flattened(offset, mover.up));
      if (away.length < mover.radius / 100) away.direction = tie_break(mover, drift);
      push += away.direction * (range - away.length);
    }
    if (push == V(0)) return course;
    push *= strength * mover.top_speed / (range - 2 * mover.radius);
    // Everyone gives way to the same hand, which breaks the tie when two meet head-on.
    const V wanted = course.heading * course.speed;
    const Real opposed = math::clamped(-dot(push, course.heading), 0, course.speed);
    const V aside = math::perpendicular(course.heading, mover.up);
    const V swerve = aside * (dot(push, aside) < -opposed * Real(0.2) ? -opposed : opposed);
    const auto bent = math::polar(wanted + push + swerve, course.heading);
    return {bent.direction, math::smaller(bent.length, mover.top_speed),
            math::larger(course.distance, mover.radius)};
  }
};

}  // namespace thigmo
