#pragma once

#include <cmath>
#include <thigmo/core/detail/trigonometry.hpp>

namespace thigmo {

/// An orientation, as the unit vectors to which it turns the X and Y axes. In 3D these are the
/// first two columns of a rotation matrix.
template <Vector V>
struct Rotation {
  using Real = Scalar<V>;

  V x = V(glm::vec<3, Real>(1, 0, 0));  ///< Unit.
  V y = V(glm::vec<3, Real>(0, 1, 0));  ///< Unit, and at right angles to `x`.

  /// By `angle` radians, from X towards Y.
  [[nodiscard]] static Rotation by(Real angle) requires(dimensions<V> == 2) {
    const auto turn = cos_sin_of(angle);
    return {V(turn.cos, turn.sin), V(-turn.sin, turn.cos)};
  }

  /// By `angle` radians about `axis`, by the right-hand rule. The axis may have any length but 0.
  [[nodiscard]] static Rotation by(Real angle, const V& axis) requires(dimensions<V> == 3) {
    const auto pole = math::polar(axis);
    if (!(pole.length > 0)) return {V(0), V(0)};
    const auto turn = cos_sin_of(angle);
    const auto turned = [&](const V& v) {
      const V along = pole.direction * dot(v, pole.direction);
      return along + (v - along) * turn.cos + cross(pole.direction, v) * turn.sin;
    };
    return {turned(V(1, 0, 0)), turned(V(0, 1, 0))};
  }

  /// Whether the axes are unit vectors at right angles.
  [[nodiscard]] bool is_valid() const {
    return math::magnitude(dot(x, x) - 1) + math::magnitude(dot(y, y) - 1) +
               math::magnitude(dot(x, y)) <
           Real(1e-3);
  }

  /// Where it turns axis 0, 1 or 2.
  [[nodiscard]] V axis(int index) const {
    if constexpr (dimensions<V> == 3) {
      if (index == 2) return cross(x, y);
    }
    return index == 0 ? x : y;
  }

  /// `v`, turned.
  [[nodiscard]] V apply(const V& v) const {
    V sum(0);
    detail::for_each_axis<V>([&](auto index) { sum += axis(index) * v[index]; });
    return sum;
  }

  /// `v`, turned back.
  [[nodiscard]] V undo(const V& v) const {
    V local(0);
    detail::for_each_axis<V>([&](auto index) { local[index] = dot(v, axis(index)); });
    return local;
  }

  /// This one and then `next`, squared up so that rounding never builds up.
  [[nodiscard]] Rotation then(const Rotation& next) const {
    if (!is_valid() || !next.is_valid()) return {V(0), V(0)};
    const V new_x = math::polar(next.apply(x)).direction;
    return {new_x, math::polar(math::across(next.apply(y), new_x)).direction};
  }

  friend bool operator==(const Rotation&, const Rotation&) = default;

 private:
  static detail::CosSin<Real> cos_sin_of(Real angle) {
    const Real turns = std::floor(angle / (2 * pi<Real>)+Real(0.5));
    return detail::cos_sin(angle - turns * (2 * pi<Real>));
  }
};

using Rotation2 = Rotation<glm::vec2>;
using Rotation3 = Rotation<glm::vec3>;

}  // namespace thigmo
