#pragma once

#include <thigmo/core/detail/trigonometry.hpp>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/random.hpp>

namespace thigmo {

/// Scatters shots, the more so the faster the target crosses the line of fire.
template <Vector V>
struct Spread {
  using Real = Scalar<V>;

  /// rad; the least that its shots scatter. [0, pi / 2]
  Real base_half_angle = degrees(Real(0.5));
  /// rad for each m/s across the line of fire. [0, pi / 2]
  Real half_angle_per_speed = degrees(Real(1));

  /// rad. `aim` is a unit vector.
  [[nodiscard]] Real half_angle(const V& aim, const V& target_velocity) const {
    const Real crossing = math::length_of(math::across(target_velocity, aim));
    return math::smaller(base_half_angle + half_angle_per_speed * crossing, pi<Real> / 2);
  }

  /// A unit direction drawn evenly from the cone round `aim`.
  [[nodiscard]] V scatter(Random& random, const V& aim, const V& target_velocity) const {
    const Real share = random.between(Real(0), Real(1));
    const auto turn = detail::cos_sin(half_angle(aim, target_velocity) *
                                      (dimensions<V> == 3 ? math::root(share) : share));
    return aim * turn.cos + detail::around(aim, random.next()) * turn.sin;
  }

  static void fields(auto& self, auto&& visit) {
    visit("base_half_angle", self.base_half_angle, Range{0, pi<double> / 2});
    visit("half_angle_per_speed", self.half_angle_per_speed,
          ranges::in_metres({0, pi<double> / 2}, -1));
  }
};

}  // namespace thigmo
