#pragma once

#include <thigmo/core/fields.hpp>
#include <thigmo/core/trigonometry.hpp>
#include <thigmo/steering/mover.hpp>
#include <thigmo/steering/obstacles.hpp>

namespace thigmo {

/// A motor for a body that moves only along its facing: a car, a plane or a tank. It turns the body
/// too. Of a few arcs, it takes the one nearest its course that is free of obstacles.
template <Vector V>
struct VehicleMotor {
  using Real = Scalar<V>;

  Real top_speed = Real(3.2);  ///< m/s at the most; 0 is a fixed body. [>= 0]
  Real thrust = 8;             ///< m/s²; its acceleration. [> 0]
  Real turn_radius = 1;        ///< m; of its tightest turn under way. [> 0]
  Real least_speed = 0;        ///< m/s. Above 0 it cannot stop, and circles instead. [>= 0]
  Real reverse_speed = 0;      ///< m/s; 0 cannot reverse. [>= 0]
  Real spin_rate = 0;          ///< rad/s that it can turn on the spot. [>= 0]

  /// It backs round to a goal inside its turning circle.
  [[nodiscard]] static VehicleMotor car() { return {.reverse_speed = Real(1.5)}; }
  /// It cannot stop, and circles when told to hold.
  [[nodiscard]] static VehicleMotor plane() { return {.least_speed = 2}; }
  /// It turns on the spot.
  [[nodiscard]] static VehicleMotor tank() { return {.spin_rate = degrees(Real(120))}; }

  /// The velocity and the facing for the end of this tick.
  [[nodiscard]] Motion<V> drive_and_turn(const Mover<V>& mover, const Obstacles<V>& obstacles,
                                         const Course<V>& course) const {
    const V facing =
        math::polar(math::flattened(mover.facing, mover.up), math::perpendicular(mover.facing))
            .direction;
    const Real speed = dot(mover.velocity, facing);
    const Road road{mover, obstacles, facing};
    const Bearing goal = bearing_of(road, course);
    const Plan plan = spin_rate > 0 ? plan_spin(road, goal, course) : plan_arc(road, goal, course);

    const Real change = thrust * mover.dt;
    const Real next_speed = speed + math::clamped(plan.speed - speed, -2 * change, 2 * change) *
                                        (plan.speed * speed > speed * speed ? Real(0.5) : 1);
    const Real rolled = next_speed * mover.dt;
    // While it still rolls the other way, it steers the other way, or it would undo its turn.
    const Real bend = plan.arc.curvature * (plan.speed * rolled < 0 ? -rolled : rolled);
    const Real angle = math::clamped(bend + plan.spin, -1, 1);
    const auto turn = detail::cos_sin(angle);
    const V next_facing =
        math::polar(facing * turn.cos + plan.arc.side * turn.sin, facing).direction;
    // A sideways knock plays out as a skid.
    const V skid = mover.velocity - facing * speed;
    const V next_skid = math::across(skid - math::limited(skid, change), next_facing);
    return {next_facing * next_speed + next_skid, next_facing};
  }

  /// The velocity of `drive_and_turn` alone.
  [[nodiscard]] V drive(const Mover<V>& mover, const Obstacles<V>& obstacles,
                        const Course<V>& course) const {
    return drive_and_turn(mover, obstacles, course).velocity;
  }

  static void fields(auto& self, auto&& visit) {
    visit("top_speed", self.top_speed, ranges::in_metres(ranges::not_negative));
    visit("thrust", self.thrust, ranges::in_metres(ranges::positive));
    visit("turn_radius", self.turn_radius, ranges::in_metres(ranges::positive));
    visit("least_speed", self.least_speed, ranges::in_metres(ranges::not_negative));
    visit("reverse_speed", self.reverse_speed, ranges::in_metres(ranges::not_negative));
    visit("spin_rate", self.spin_rate, ranges::not_negative);
  }

 private:
  /// The wheel's setting: it bends towards `side`, whichever way the body rolls.
  struct Arc {
    V side;
    Real curvature;        // 1/m
    Real turn = pi<Real>;  // rad, after which it goes straight
  };

  struct Plan {
    Arc arc;
    Real speed;     // m/s; below 0 is in reverse
    Real spin = 0;  // rad in this tick
  };

  struct Bearing {
    V side;
    Real angle;  // rad from the facing
    Real depth;  // m that the goal lies inside the turning circle
  };

  struct Road {
    const Mover<V>& mover;
    const Obstacles<V>& obstacles;
    V facing;

    /// Whether rolling along `way` would hardly close on a point.
    static bool grazes(const V& offset, const V& way) {
      return dot(offset, way) < math::length_of(offset) / 5;
    }

    /// m that the body can roll along an arc, up to `length`; backwards if that is below 0.
    [[nodiscard]] Real free_along(const Arc& arc, Real length) const {
      constexpr int steps = 8;
      const Real step = length / steps;
      Real free = math::magnitude(length);
      // It cannot turn away from what it touches without first rolling into it.
      obstacles.for_each([&](const V& point) {
        const V offset = math::flattened(point - mover.position, mover.up);
        if (math::length_of(offset) <= mover.radius &&
            !grazes(offset, length < 0 ? -facing : facing))
          free = 0;
      });
      Real left = arc.turn;
      V ahead = facing;
      V side = arc.side;
      const auto turn_half_a_step = [&] {
        const Real angle = math::clamped(arc.curvature * step / 2, -left, left);
        left -= math::magnitude(angle);
        const auto turn = detail::cos_sin(angle);
        const V turned = ahead * turn.cos + side * turn.sin;
        side = side * turn.cos - ahead * turn.sin;
        ahead = turned;
      };
      V at(0);
      for (int i = 0; i < steps && free == math::magnitude(length) && !obstacles.empty(); ++i) {
        turn_half_a_step();
        const V way = length < 0 ? -ahead : ahead;
        obstacles.for_each([&](const V& point) {
          const V offset = math::flattened(point - mover.position, mover.up) - at;
          const Real along = dot(offset, way);
          // A wall that it is already close beside is no reason not to roll along it.
          const Real width = math::clamped(math::length_of(offset + at) * Real(0.9), mover.radius,
                                           mover.radius * Real(1.4));
          const Real depth = width * width - (math::length_squared(offset) - along * along);
          if (along <= 0 || depth <= 0 ||
              (math::length_of(offset + at) <= mover.radius && grazes(offset, way)))
            return;
          const Real touch = math::larger(along - math::root(depth), 0);
          if (touch < math::magnitude(step))
            free = math::smaller(free, static_cast<Real>(i) * math::magnitude(step) + touch);
        });
        at += ahead * step;
        turn_half_a_step();
      }
      return free;
    }
  };

  [[nodiscard]] Bearing bearing_of(const Road& road, const Course<V>& course) const {
    const V& up = road.mover.up;
    const V heading = math::polar(math::flattened(course.heading, up), road.facing).direction;
    const V lateral = math::across(heading, road.facing);
    const V side = math::length_squared(lateral) > Real(1e-8)
                       ? math::polar(lateral).direction
                       : math::perpendicular(road.facing, up);
    const V from_centre =
        heading * math::smaller(course.distance, 4 * turn_radius) - side * turn_radius;
    return {side, math::angle_between(road.facing, heading),
            turn_radius - math::length_of(from_centre)};
  }

  [[nodiscard]] Real braking_speed(const Road& road, Real free) const {
    return detail::stopping_speed(free, thrust, math::larger(road.mover.dt, Real(0.05)));
  }

  /// Turns as it goes, and slows the more, the more there is to turn.
  [[nodiscard]] Plan plan_spin(const Road& road, const Bearing& goal,
                               const Course<V>& course) const {
    const Arc straight{goal.side, 0};
    if (course.speed < road.mover.top_speed / 20) return {straight, 0};
    const Real spin = math::smaller(goal.angle, spin_rate * road.mover.dt);
    const Real reach = detail::stopping_distance(course.speed, thrust, Real(0.1));
    const Real speed = course.speed * math::larger(1 - 2 * goal.angle, 0);
    return {straight, math::smaller(speed, braking_speed(road, road.free_along(straight, reach))),
            spin};
  }

  [[nodiscard]] Plan plan_arc(const Road& road, const Bearing& goal,
                              const Course<V>& course) const {
    const Mover<V>& mover = road.mover;
    const Real speed = dot(mover.velocity, road.facing);
    const Real lock = 1 / turn_radius;
    const bool can_stop = least_speed == 0;
    if (can_stop && (course.speed == 0 || course.distance < mover.radius / 2))
      return {{goal.side, 0}, 0};
    // Each test is stricter in reverse, so that it backs far enough to be worth it.
    // A plane that has been stopped could not get off again unless it backed too.
    const Real backing = can_stop ? reverse_speed : math::larger(reverse_speed, least_speed / 2);
    const bool is_reversing = speed < -backing / 20 && backing > 0;
    const bool is_inside = goal.depth > mover.radius * (is_reversing ? Real(-0.25) : Real(0.25));
    // A car with no room to back turns on towards a goal inside its turning circle, or each move
    // would undo the last.
    const bool turns_away = is_inside && !(can_stop && backing > 0);
    // It straightens out over a tenth of a second.
    const Real run = math::larger(math::magnitude(speed), mover.top_speed / 4) *
                     math::larger(mover.dt, Real(0.1));
    const Real wanted = course.speed == 0 ? lock
                        : turns_away      ? -lock
                                          : math::smaller(goal.angle / run, lock);

    const Real cruise = math::larger(course.speed, least_speed);
    const Real sight = sight_of(mover, course.distance, cruise);
    const Arc direct{goal.side, wanted,
                     math::smaller(wanted, course.speed) > 0 ? goal.angle : pi<Real>};
    const auto [arc, free] = best_arc(road, direct, sight);
    // A wider arc would bring the goal back inside its circle, so it backs until it faces that.
    const bool is_hindered = is_reversing && arc.curvature < wanted && goal.angle > Real(0.3) &&
                             course.distance < 2 * turn_radius;

    const Real room = math::smaller(sight, is_reversing ? turn_radius : mover.radius / 2);
    const bool must_back =
        can_stop ? is_inside || is_hindered || free < room : free < room && speed < least_speed / 2;
    if (backing > 0 && must_back) {
      const Arc opposite{goal.side, -lock};
      const Real behind = road.free_along(opposite, -turn_radius);
      if (behind > least_shunt(mover, free, is_reversing))
        return {opposite, -math::smaller(backing, braking_speed(road, behind))};
    }
    if (!can_stop && free < mover.radius / 4) return plan_veer(road, goal);
    const Real safe = free < sight ? braking_speed(road, free) : cruise;
    return {arc, math::larger(math::smaller(cruise, safe), least_speed)};
  }

  /// m of an arc that must be free, with `distance` m to go.
  [[nodiscard]] Real sight_of(const Mover<V>& mover, Real distance, Real cruise) const {
    if (least_speed != 0)
      return math::clamped(distance, turn_radius / 2, 2 * turn_radius) + 2 * mover.radius;
    return math::smaller(turn_radius + detail::stopping_distance(cruise, thrust, Real(0.1)),
                         math::larger(distance, mover.radius));
  }

  /// m that are worth backing into. With nothing `free` ahead, even a little is.
  [[nodiscard]] static Real least_shunt(const Mover<V>& mover, Real free, bool is_reversing) {
    if (is_reversing) return mover.radius / 16;
    return mover.radius / (free < mover.radius / 16 ? 8 : 2);
  }

  /// With no free arc and no brakes, it must at least not turn into what it touches.
  [[nodiscard]] Plan plan_veer(const Road& road, const Bearing& goal) const {
    const V& here = road.mover.position;
    const V away = math::flattened(here - road.obstacles.nearest(here), road.mover.up);
    const V side = math::polar(math::across(away, road.facing), goal.side).direction;
    return {{side, 1 / turn_radius}, least_speed};
  }

  struct Option {
    Arc arc;
    Real free;  // m
  };

  [[nodiscard]] Option best_arc(const Road& road, const Arc& wanted, Real sight) const {
    Option best{wanted, road.free_along(wanted, sight)};
    if (best.free >= sight) return best;
    Real best_score = best.free;
    const auto weigh = [&](const V& side) {
      for (const Real share :
           {Real(-1), Real(-0.5), Real(-0.2), Real(0), Real(0.2), Real(0.5), Real(1)}) {
        const Arc arc{side, share / turn_radius, pi<Real> / 2};
        const Real free = road.free_along(arc, sight);
        const Real straying =
            math::length_of(side * arc.curvature - wanted.side * wanted.curvature);
        const Real score = free - straying * turn_radius * sight * Real(0.05);
        if (score <= best_score) continue;
        best_score = score;
        best = {arc, free};
      }
    };
    weigh(wanted.side);
    if constexpr (dimensions<V> == 3) {
      if (road.mover.up == V(0)) weigh(cross(road.facing, wanted.side));
    }
    return best;
  }
};

using VehicleMotor2 = VehicleMotor<glm::vec2>;
using VehicleMotor3 = VehicleMotor<glm::vec3>;

}  // namespace thigmo
