#pragma once

#include <cmath>
#include <concepts>
#include <thigmo/core/detail/trigonometry.hpp>

// Angles, in radians, with the same bits on every compiler and CPU. The C library's differ. These
// are good to about 1e-6, for doubles too.
namespace thigmo::math {

/// The same direction, as an angle from -pi to pi.
template <std::floating_point Real>
[[nodiscard]] Real wrapped(Real angle) {
  return static_cast<Real>(std::remainder(static_cast<double>(angle), 2 * pi<double>));
}

/// In place of `std::sin`; for any finite angle.
template <std::floating_point Real>
[[nodiscard]] Real sin(Real angle) {
  return detail::cos_sin(wrapped(angle)).sin;
}

/// In place of `std::cos`; for any finite angle.
template <std::floating_point Real>
[[nodiscard]] Real cos(Real angle) {
  return detail::cos_sin(wrapped(angle)).cos;
}

/// The angle of the point (x, y), from -pi to pi; 0 for the origin.
template <std::floating_point Real>
[[nodiscard]] Real atan2(Real y, Real x) {
  const Real angle = detail::angle_of(x, magnitude(y));
  return y < 0 ? -angle : angle;
}

/// From 0 to pi, for two unit vectors.
template <Vector V>
[[nodiscard]] Scalar<V> angle_between(const V& a, const V& b) {
  return detail::angle_of(dot(a, b), length_of(across(b, a)));
}

/// `v` turned to the left: in the plane in 2D, and round the unit vector `up` in 3D.
template <Vector V>
[[nodiscard]] V rotated(V v, Scalar<V> angle, [[maybe_unused]] V up = unit_along<V>(Axis::y)) {
  const auto turn = detail::cos_sin(wrapped(angle));
  if constexpr (dimensions<V> == 2) {
    return v * turn.cos + V(-v.y, v.x) * turn.sin;
  } else {
    return v * turn.cos + cross(up, v) * turn.sin + up * (dot(up, v) * (1 - turn.cos));
  }
}

/// The unit vector `from`, turned the short way towards the unit vector `to` by at most `limit`.
/// An about-turn is made round `up`, if that is not zero.
template <Vector V>
[[nodiscard]] THIGMO_INLINE V turned_towards(const V& from, const V& to, Scalar<V> limit,
                                             const V& up = V(0)) {
  return detail::turned_at_most(from, to, up, limit);
}

}  // namespace thigmo::math
