#pragma once

#include <thigmo/behaviours/detail/common.hpp>

namespace thigmo {

/// Flies with the bodies round it, as a boid does. It is the pilot that keeps them from touching.
template <Vector V>
struct Flock {
  using Real = Scalar<V>;

  Real speed = 2;            ///< m/s. Leave some of the top speed for dodging. [>= 0]
  Real range = 4;            ///< m within which a body is a mate. [> 0]
  Real spacing = Real(1.5);  ///< m, centre to centre, within which a mate is too near. [> 0]
  Real full_angle = degrees(Real(360));  ///< rad; of the view in which it minds mates. [0, 2 pi]
  Real alignment = 10;                   ///< Per second: taking on their velocity. [0, 100]
  Real cohesion = 1;                     ///< Per second: making for their middle. [0, 100]
  Real separation = 2;                   ///< Per second: leaving those too near. [0, 100]
  /// Per second: getting up to speed. The more it is, the likelier a flock is to split before it
  /// has agreed on a way. [0, 100]
  Real eagerness = Real(0.3);

  struct State {
    V velocity = V(0);  ///< m/s that it wants; zero until it starts.

    static void fields(auto& self, auto&& visit) { visit("velocity", self.velocity); }
  };

  /// With the situation's neighbours as its mates.
  Intent<V> steer(State& state, const Situation<V>& now) const {
    return steer(state, now, now.neighbours);
  }

  /// `mates` may hold the body itself, and bad ones. Alone, it flies straight on.
  Intent<V> steer(State& state, const Situation<V>& now, Items<Body<V>> mates) const {
    if (!detail::can_steer(now)) return {};
    const Mover<V>& mover = now.mover;
    const V facing =
        detail::level_direction(mover.facing, mover.up, math::perpendicular(now.eye.up));
    const Real dt = detail::elapsed(now.dt);
    V wanted = state.velocity;
    if (wanted == V(0)) wanted = mover.velocity == V(0) ? facing * speed : mover.velocity;
    const auto own = math::polar(wanted, facing);
    const Mates found = survey(mates, mover, own.direction);
    const auto ease = [&](const V& to, Real rate) {
      wanted += (to - wanted) * detail::easing(rate * dt, Real(1));
    };
    // Mates that disagree slow it down, which holds a flock together until it agrees.
    if (found.count > 0) ease(found.velocity / found.count, alignment);
    // Where a wall has turned the body, its wish follows.
    ease(mover.velocity, 2);
    const auto next = math::polar(wanted, own.direction);
    ease(next.direction * speed, found.count > 0 ? eagerness : 2);
    const V pull =
        math::limited(found.offset / (math::larger(found.count, 1) * range), 1) * cohesion;
    wanted += (pull + found.push * separation) * (speed * math::smaller(dt, Real(0.25)));
    state.velocity = math::limited(wanted, math::larger(speed, mover.top_speed));
    return Intent<V>::along(state.velocity);
  }

  static void fields(auto& self, auto&& visit) {
    visit("speed", self.speed, ranges::in_metres(ranges::not_negative));
    visit("range", self.range, ranges::in_metres(ranges::positive));
    visit("spacing", self.spacing, ranges::in_metres(ranges::positive));
    visit("full_angle", self.full_angle, ranges::full_angle);
    visit("alignment", self.alignment, Range{0, 100});
    visit("cohesion", self.cohesion, Range{0, 100});
    visit("separation", self.separation, Range{0, 100});
    visit("eagerness", self.eagerness, Range{0, 100});
  }

 private:
  /// Sums over the mates in view.
  struct Mates {
    V velocity = V(0);
    V offset = V(0);
    V push = V(0);
    Real count = 0;
  };

  [[nodiscard]] Mates survey(Items<Body<V>> mates, const Mover<V>& mover, const V& heading) const {
    const Real least_cos = math::cos(full_angle / 2) - Real(1e-5);
    Mates sum;
    for (const Body<V>& mate : mates) {
      if (!(math::length_squared(mate.position - mover.position) < range * range) ||
          !math::is_usable(mate.velocity) || (mate.id == mover.id && mate.id != no_id))
        continue;
      const auto line = math::polar(detail::offset_to(mover, mate.position));
      if (line.length == 0 || dot(line.direction, heading) < least_cos) continue;
      sum.velocity += math::flattened(mate.velocity, mover.up);
      sum.offset += line.direction * line.length;
      sum.push -= line.direction * math::larger(1 - line.length / spacing, 0);
      sum.count += 1;
    }
    return sum;
  }
};

using Flock2 = Flock<glm::vec2>;
using Flock3 = Flock<glm::vec3>;

}  // namespace thigmo
