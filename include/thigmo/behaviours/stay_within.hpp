#pragma once

#include <thigmo/behaviours/blend.hpp>
#include <thigmo/core/bounds.hpp>

namespace thigmo {

/// Keeps a body's centre inside a box. A walker's height is free.
template <Vector V>
struct StayWithin {
  using Real = Scalar<V>;

  Bounds<V> bounds = {V(-10), V(10)};  ///< m. Its corners may be in either order.
  Real margin = 1;                     ///< m inside the box from which it is eased back. [>= 0]

  /// `intent`, changed only as far as it would leave: a goal is moved inside, and any other move
  /// turns along the edge. With no move, it asks for nothing unless the body must come back.
  [[nodiscard]] Intent<V> steer(const Situation<V>& now, Intent<V> intent = {}) const {
    if (!detail::can_steer(now, bounds.lower, bounds.upper) || !intent.is_usable()) return intent;
    const Mover<V>& mover = now.mover;
    const Bounds<V> inner = shrunk();
    if (intent.move == Move::go_to) {
      const V shift = math::flattened(inner.nearest(intent.place) - intent.place, mover.up);
      intent.place += shift;
      intent.velocity = math::across(intent.velocity, math::polar(shift, V(0)).direction);
      // A goal that races for the edge would carry the body over it.
      if (intent.velocity == V(0)) return intent;
    }
    const V wanted = intent.moves() ? wanted_velocity(mover, intent) : mover.velocity;
    V allowed = wanted;
    detail::for_each_axis<V>([&](auto axis) {
      if (mover.up[axis] != 0) return;
      allowed[axis] =
          math::clamped(wanted[axis], -fastest(mover, mover.position[axis] - inner.lower[axis]),
                        fastest(mover, inner.upper[axis] - mover.position[axis]));
    });
    return allowed == wanted ? intent : detail::redirected(intent, allowed);
  }

  static void fields(auto& self, auto&& visit) {
    visit("bounds", self.bounds);
    visit("margin", self.margin, ranges::in_metres(ranges::not_negative));
  }

 private:
  /// Less the margin, but never inside out.
  [[nodiscard]] Bounds<V> shrunk() const {
    const V centre = (bounds.lower + bounds.upper) / Real(2);
    return Bounds<V>::around(bounds.lower, bounds.upper).grown(-margin).with({centre, centre});
  }

  /// m/s towards an edge that is `gap` ahead; below 0 once it is past.
  static Real fastest(const Mover<V>& mover, Real gap) {
    // Half of the thrust, since a corner takes two axes at once.
    const Real speed = detail::stopping_speed(math::magnitude(gap), mover.thrust / 2,
                                              math::larger(mover.dt, Real(0.2)));
    return gap < 0 ? -speed : speed;
  }
};

using StayWithin2 = StayWithin<glm::vec2>;
using StayWithin3 = StayWithin<glm::vec3>;

}  // namespace thigmo
