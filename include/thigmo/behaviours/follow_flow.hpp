#pragma once

#include <concepts>
#include <thigmo/behaviours/detail/common.hpp>

namespace thigmo {

/// Goes the way that a game's flow field points.
template <Vector V>
struct FollowFlow {
  using Real = Scalar<V>;

  /// s ahead that it reads the field. More turns sooner in a coarse grid, and cuts curves. [0, 10]
  Real prediction = 0;

  /// `field(place)` gives a direction, whose length up to 1 is the share of the top speed to go at.
  /// Nothing where that is zero or bad.
  template <std::invocable<const V&> Field>
  [[nodiscard]] Intent<V> steer(const Situation<V>& now, const Field& field) const {
    if (!detail::can_steer(now)) return {};
    const Mover<V>& mover = now.mover;
    // Read in mid-step, or a long step would fling the body out of every curve.
    V flow = field(mover.position + mover.velocity * (prediction + mover.dt / 2));
    // The place ahead may be in a wall, where a field has nothing to say.
    if (!math::is_usable(flow) || flow == V(0)) flow = field(mover.position);
    if (!math::is_usable(flow) || flow == V(0)) return {};
    return Intent<V>::along(math::limited(flow, 1) * mover.top_speed);
  }

  static void fields(auto& self, auto&& visit) {
    visit("prediction", self.prediction, Range{0, 10});
  }
};

using FollowFlow2 = FollowFlow<glm::vec2>;
using FollowFlow3 = FollowFlow<glm::vec3>;

}  // namespace thigmo
