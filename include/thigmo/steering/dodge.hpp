#pragma once

#include <cstddef>
#include <thigmo/core/fields.hpp>
#include <thigmo/steering/mover.hpp>
#include <thigmo/steering/obstacles.hpp>

namespace thigmo {

/// Bends a course sideways until it grazes past the obstacles in its way, which close up is at
/// right angles to them. It takes the side that strays less, and holds it until the way has stayed
/// free.
template <Vector V>
struct PerpendicularDodge {
  using Real = Scalar<V>;

  Real margin = Real(0.4);      ///< Space to leave beside the body, in body radii.
  Real look_ahead = Real(0.5);  ///< s at top speed. Obstacles farther off are not yet in the way.
  Real hold_time = Real(0.5);   ///< s that the way must stay free before the side is given up.

  struct State {
    V side = V(0);      ///< Unit, across the wanted heading.
    Real held_for = 0;  ///< s left.

    static void fields(auto& self, auto&& visit) {
      visit("side", self.side, ranges::direction);
      visit("held_for", self.held_for, ranges::not_negative);
    }
  };

  [[nodiscard]] THIGMO_INLINE Course<V> steer(State& state, const Mover<V>& mover,
                                              const Obstacles<V>& obstacles,
                                              Course<V> course) const {
    const Corridor corridor{obstacles, mover.position, mover.radius * (1 + margin),
                            detail::smaller(course.distance, mover.top_speed * look_ahead)};
    const unsigned blockers = obstacles.empty() ? 0 : corridor.blockers(course.heading);
    if (blockers == 0 || course.speed <= 0) {
      state.held_for = detail::larger(state.held_for - mover.dt, 0);
    } else {
      course.heading = bend(state, mover, corridor, course.heading, blockers);
    }
    return course;
  }

  static void fields(auto& self, auto&& visit) {
    visit("margin", self.margin, Range{0, 10});
    visit("look_ahead", self.look_ahead, ranges::positive);
    visit("hold_time", self.hold_time, ranges::not_negative);
  }

 private:
  using Points = detail::ObstacleLanes<V>;

  /// The strip that the body would sweep on some heading.
  struct Corridor {
    const Obstacles<V>& obstacles;
    V origin;
    Real half_width;
    Real length;

    [[nodiscard]] THIGMO_INLINE unsigned blockers(const V& heading) const {
      using Number = detail::Lanes<Real>;
      return Points::where(obstacles, origin, [&](const detail::Wide<V>& offset) {
        const Number along = dot(offset, detail::Wide<V>(heading));
        const Number beyond = larger(along - Number(length), Number(0));
        const Number gap_squared = dot(offset, offset) - along * along + beyond * beyond;
        return (Number(0) < along) & (gap_squared < Number(half_width * half_width));
      });
    }

    /// Swings `heading` towards `side` past one blocker after another, until none is left.
    [[nodiscard]] V skirt(V heading, V side, unsigned blocking) const {
      for (unsigned passed = 0; blocking != 0; blocking = blockers(heading) & ~passed) {
        const std::size_t slot = detail::take_lowest(blocking);
        passed |= 1U << slot;
        const V offset = Points::at(obstacles, slot) - origin;
        const Real x = dot(offset, heading);
        const Real y = dot(offset, side);
        const Real in_plane = x * x + y * y;
        if (in_plane < detail::negligible<Real>) continue;
        const Real tangent_squared = detail::length_squared(offset) - half_width * half_width;
        // From inside the margin there is no tangent, so lean away by how deep the body is.
        const Real along =
            tangent_squared > 0 ? detail::root(tangent_squared) : tangent_squared / half_width;
        const Real aside = detail::root(detail::larger(in_plane - tangent_squared, 0));
        const Real scale = 1 / detail::root(in_plane * (along * along + aside * aside));
        const Real cos = (x * along - y * aside) * scale;
        const Real sin = (y * along + x * aside) * scale;
        const V swung = heading * cos + side * sin;
        side = side * cos - heading * sin;
        heading = swung;
      }
      return heading;
    }
  };

  V bend(State& state, const Mover<V>& mover, const Corridor& corridor, const V& heading,
         unsigned blockers) const {
    const bool is_held = state.held_for > 0;
    state.held_for = hold_time;
    V lean = state.side;
    if (!is_held) {
      unsigned first = blockers;
      lean = mover.position - Points::at(corridor.obstacles, detail::take_lowest(first));
    }
    const auto side = detail::polar(detail::across(detail::flattened(lean, mover.up), heading));
    const bool has_side = side.length > detail::length_of(lean) * Real(1e-3);
    state.side = has_side ? side.direction : detail::perpendicular(heading, mover.up);
    const V bent = corridor.skirt(heading, state.side, blockers);
    if (is_held) return bent;
    const V other = corridor.skirt(heading, -state.side, blockers);
    if (dot(other, heading) <= dot(bent, heading)) return bent;
    state.side = -state.side;
    return other;
  }
};

}  // namespace thigmo
