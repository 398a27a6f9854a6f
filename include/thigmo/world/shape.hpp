#pragma once

#include <cstdint>
#include <thigmo/core/bounds.hpp>
#include <thigmo/world/ray.hpp>

namespace thigmo {

/// A piece of a `StaticWorld`. Boxes and balls are solid; a segment has no thickness and two sides.
template <Vector V>
struct Shape {
  enum class Kind : std::uint8_t { box, ball, segment };

  V a = V(0);            ///< A box's lower corner, a ball's centre or a segment's start.
  V b = V(0);            ///< A box's upper corner, a ball's centre again or a segment's end.
  Scalar<V> radius = 0;  ///< m; of a ball.
  Kind kind = Kind::box;
  Purposes stops = Purposes::all();
  Id id = no_id;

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

  [[nodiscard]] Bounds<V> bounds() const { return Bounds<V>::around(a, b).grown(radius); }
};

using Shape2 = Shape<glm::vec2>;
using Shape3 = Shape<glm::vec3>;

}  // namespace thigmo
