#pragma once

#include <cstdint>
#include <thigmo/core/bounds.hpp>
#include <thigmo/world/ray.hpp>
#include <thigmo/world/rotation.hpp>

namespace thigmo {

/// A piece of a `StaticWorld`. Boxes and balls are solid; a segment has no thickness and two sides.
template <Vector V>
struct Shape {
  /// Each is named after the call that makes it.
  enum class Kind : std::uint8_t {
    box,      ///< Axis-aligned, but for its `rotation`.
    ball,     ///< A circle in 2D, a sphere in 3D.
    segment,  ///< 2D only.
  };

  V a = V(0);             ///< A box's lower corner, a ball's centre or a segment's start.
  V b = V(0);             ///< A box's upper corner, a ball's centre again or a segment's end.
  Scalar<V> radius = 0;   ///< m; of a ball.
  Kind kind = Kind::box;  ///< Says what `a` and `b` mean.
  Purposes stops = Purposes::all();  ///< Rays for any other purpose pass through.
  Id id = no_id;                     ///< For hits, ignoring and edits. Many shapes may share one.
  /// Turns a box about its centre; `a` and `b` are its corners before that.
  Rotation<V> rotation = {};

  /// An axis-aligned box between two opposite corners.
  [[nodiscard]] static Shape box(const V& corner, const V& opposite, Id id = no_id) {
    // Sorting would hide a NaN, which the world is to reject.
    if (!detail::is_usable(corner) || !detail::is_usable(opposite))
      return {.a = corner, .b = opposite};
    const auto sorted = Bounds<V>::around(corner, opposite);
    return {.a = sorted.lower, .b = sorted.upper, .kind = Kind::box, .id = id};
  }

  /// A circle in 2D, a sphere in 3D.
  [[nodiscard]] static Shape ball(const V& centre, Scalar<V> radius, Id id = no_id) {
    return {.a = centre, .b = centre, .radius = radius, .kind = Kind::ball, .id = id};
  }

  /// A wall between two points, in 2D.
  [[nodiscard]] static Shape segment(const V& from, const V& to,
                                     Id id = no_id) requires(dimensions<V> == 2) {
    return {.a = from, .b = to, .kind = Kind::segment, .id = id};
  }

  /// The same shape, open to every other purpose. Glass stops `{avoid, fire, plan}`.
  [[nodiscard]] Shape stopping(Purposes purposes) const {
    Shape shape = *this;
    shape.stops = purposes;
    return shape;
  }

  /// The same shape, `offset` away.
  [[nodiscard]] Shape moved(const V& offset) const {
    Shape shape = *this;
    shape.a += offset;
    shape.b += offset;
    return shape;
  }

  /// The same shape, turned about its centre.
  [[nodiscard]] Shape rotated(const Rotation<V>& turn) const { return rotated(turn, centre()); }

  /// The same shape, turned about `pivot`, such as a door's hinge.
  [[nodiscard]] Shape rotated(const Rotation<V>& turn, const V& pivot) const {
    Shape shape = moved(turn.apply(centre() - pivot) - (centre() - pivot));
    shape.rotation = rotation.then(turn);
    if (kind == Kind::segment) {
      shape.a = pivot + turn.apply(a - pivot);
      shape.b = pivot + turn.apply(b - pivot);
    }
    return shape;
  }

  /// Whether it is a box that `a` and `b` alone do not describe.
  [[nodiscard]] bool is_rotated_box() const {
    return kind == Kind::box && rotation != Rotation<V>{};
  }

  /// Midway between `a` and `b`.
  [[nodiscard]] V centre() const { return (a + b) * Scalar<V>(0.5); }

  /// The smallest axis-aligned box that holds it.
  [[nodiscard]] Bounds<V> bounds() const {
    if (!is_rotated_box()) return Bounds<V>::around(a, b).grown(radius);
    V half(0);
    detail::for_each_axis<V>([&](auto axis) {
      const V edge = rotation.axis(axis) * (b[axis] - a[axis]);
      half += Bounds<V>::around(edge, -edge).upper * Scalar<V>(0.5);
    });
    return Bounds<V>{centre() - half, centre() + half}.grown(radius);
  }

  /// False for a non-finite number, a negative radius or an invalid rotation.
  [[nodiscard]] bool is_valid() const {
    return detail::is_usable(a) && detail::is_usable(b) && detail::is_usable(radius) &&
           radius >= 0 && rotation.is_valid();
  }
};

using Shape2 = Shape<glm::vec2>;
using Shape3 = Shape<glm::vec3>;

}  // namespace thigmo
