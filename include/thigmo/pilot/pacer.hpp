#pragma once

#include <thigmo/pilot/decision.hpp>
#include <thigmo/steering/obstacles.hpp>

namespace thigmo::detail {

/// Says how long a decision may stand.
template <Vector V>
struct Pacer {
  using Real = Scalar<V>;

  Real think_interval;  ///< s, the longest.
  Real probe_interval;  ///< s, the shortest that an obstacle calls for.

  /// Starts the clock of a decision that has just been flown for one tick.
  THIGMO_RARE void renew(Decision<V>& decision, Mover<V> mover, const Obstacles<V>& obstacles,
                         bool has_company) const {
    const Course<V>& course = decision.course;
    const Real to_obstacle = time_to_obstacle(mover, course, obstacles);
    Real time = smaller(has_company ? smaller(think_interval, Real(0.1)) : think_interval,
                        larger(to_obstacle / 4, probe_interval));
    // Half of the way to a corner or a goal, so that it is not overshot.
    const Real run = course.distance / 2 + mover.radius / 20;
    if (course.speed * time > run) time = run / course.speed;
    // A search or a link may end in any tick.
    if (decision.progress == Progress::waiting) time = 0;
    decision.is_near_obstacle = to_obstacle < time + mover.top_speed / (2 * mover.thrust);

    // After a wake it stands for less, so that agents which spawn or are startled together do not
    // go on thinking in the same frames.
    const bool was_due = decision.lasts > 0 && decision.age + Real(1.5) * mover.dt > decision.lasts;
    decision.lasts = was_due ? time : time * (static_cast<Real>(decision.stagger + 1) / 256);
    decision.age = 0;
  }

 private:
  /// s until it could touch a known point, at the rate at which it is or will be closing on it.
  THIGMO_INLINE static Real time_to_obstacle(const Mover<V>& mover, const Course<V>& course,
                                             const Obstacles<V>& obstacles) {
    using Number = Lanes<Real>;
    if (obstacles.is_closing()) return 0;
    if (obstacles.empty()) return largest_input<Real>;
    const V wanted = course.heading * course.speed;
    return ObstacleLanes<V>::least(
               obstacles, mover.position,
               [&](Wide<V> offset) THIGMO_INLINE_LAMBDA {
                 if constexpr (dimensions<V> == 3)
                   offset = offset - Wide<V>(mover.up) * dot(offset, Wide<V>(mover.up));
                 const Number distance = root(dot(offset, offset));
                 // Points this close fill the memory, so they stand for whatever they have crowded
                 // out.
                 const Number closing = select(
                     distance < Number(2 * mover.radius), distance * Number(course.speed),
                     larger(dot(offset, Wide<V>(wanted)), dot(offset, Wide<V>(mover.velocity))));
                 return (distance - Number(mover.radius * Real(1.2))) * distance /
                        larger(closing, Number(negligible<Real>));
               })
        .value;
  }
};

}  // namespace thigmo::detail
