#pragma once

#include <thigmo/core/fields.hpp>
#include <thigmo/steering/mover.hpp>
#include <thigmo/steering/obstacles.hpp>

namespace thigmo {

/// Flies a course within the body's limits, and never closes on an obstacle faster than it can
/// brake. Only its own thrust is limited, so a knock from outside plays out.
template <Vector V>
struct Motor {
  using Real = Scalar<V>;

  Real top_speed = Real(3.2);  ///< m/s at the most; 0 is a fixed body. [>= 0]
  Real thrust = 8;             ///< m/s²; its acceleration. [> 0]
  Real brake_boost = 2;   ///< Braking for an obstacle may use this many times the thrust. [1, 100]
  Real skin = Real(0.2);  ///< The gap to stop at, in body radii. [0, 10]

  /// The velocity for the end of this tick.
  [[nodiscard]] THIGMO_INLINE V drive(const Mover<V>& mover, const Obstacles<V>& obstacles,
                                      const Course<V>& course) const {
    const V wanted = course.heading * course.speed;
    const V velocity = mover.velocity + math::limited(wanted - mover.velocity, thrust * mover.dt);
    const unsigned threats = obstacles.empty() ? 0 : threats_to(mover, obstacles, velocity);
    if (threats == 0) return velocity;
    return brake(mover, obstacles, velocity, threats);
  }

  static void fields(auto& self, auto&& visit) {
    visit("top_speed", self.top_speed, ranges::in_metres(ranges::not_negative));
    visit("thrust", self.thrust, ranges::in_metres(ranges::positive));
    visit("brake_boost", self.brake_boost, Range{1, 100});
    visit("skin", self.skin, Range{0, 10});
  }

 private:
  using Points = detail::ObstacleLanes<V>;

  /// Plans on less than the brakes can give, to have some left for what it has not seen.
  [[nodiscard]] Real planned_braking() const { return thrust * brake_boost * Real(0.6); }
  [[nodiscard]] Real standoff(const Mover<V>& mover) const { return mover.radius * (1 + skin); }

  [[nodiscard]] THIGMO_INLINE unsigned threats_to(const Mover<V>& mover,
                                                  const Obstacles<V>& obstacles,
                                                  const V& velocity) const {
    using Number = detail::Lanes<Real>;
    return Points::where(
        obstacles, mover.position, [&](const detail::Wide<V>& offset) THIGMO_INLINE_LAMBDA {
          const Number distance = root(dot(offset, offset)) + Number(math::negligible<Real>);
          const Number closing =
              larger(dot(offset, detail::Wide<V>(velocity)) / distance, Number(0));
          return distance - Number(standoff(mover)) <
                 detail::stopping_distance(closing, Number(planned_braking()), Number(mover.dt));
        });
  }

  [[nodiscard]] THIGMO_RARE V brake(const Mover<V>& mover, const Obstacles<V>& obstacles,
                                    V velocity, unsigned threats) const {
    // Slowing for one wall of a corner can send the body into the other, hence the second round.
    for (int round = 0; round < 2 && threats != 0; ++round) {
      while (threats != 0) {
        const V point = Points::at(obstacles, detail::take_lowest(threats));
        const auto towards =
            math::polar(math::flattened(point - mover.position, mover.up), mover.facing);
        const Real gap = towards.length - standoff(mover);
        const Real allowed = gap > 0 ? detail::stopping_speed(gap, planned_braking(), mover.dt)
                                     : gap / math::larger(mover.dt, Real(0.1));
        velocity -= towards.direction * math::larger(dot(velocity, towards.direction) - allowed, 0);
      }
      threats = threats_to(mover, obstacles, velocity);
    }
    return mover.velocity +
           math::limited(velocity - mover.velocity, thrust * brake_boost * mover.dt);
  }
};

}  // namespace thigmo
