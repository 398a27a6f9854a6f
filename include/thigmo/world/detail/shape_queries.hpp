#pragma once

#include <thigmo/core/detail/lanes.hpp>
#include <thigmo/world/shape.hpp>

// Each ray test is written once, for one ray (`Rays` is a vector, `Number` a scalar) or for four
// (`Wide` and `Lanes`). That is why a fan gets the same bits as single rays.
namespace thigmo::detail {

inline constexpr float missed = 1e30F;

/// 1 / `rate`, kept finite so that a ray along an axis needs no special case.
template <class Number>
THIGMO_INLINE Number reciprocal(Number rate) {
  return Number(1) / (rate + Number(1e-20F));
}

template <class Number>
THIGMO_INLINE Number missed_unless(auto first, auto second, Number distance) {
  return select(first & second, distance, Number(missed));
}

template <Vector V, class Rays>
THIGMO_INLINE auto distance_to_box(const Shape<V>& box, const Rays& origin, const Rays& direction) {
  using Number = decltype(dot(origin, origin));
  Number enter(0);
  Number leave(missed);
  for_each_axis<V>([&](auto axis) {
    const Number pace = reciprocal(direction[axis]);
    const Number to_lower = (Number(box.a[axis]) - origin[axis]) * pace;
    const Number to_upper = (Number(box.b[axis]) - origin[axis]) * pace;
    enter = larger(smaller(to_lower, to_upper), enter);
    leave = smaller(larger(to_lower, to_upper), leave);
  });
  return missed_unless(enter <= leave, Number(0) < leave, enter);
}

template <Vector V, class Rays>
THIGMO_INLINE auto distance_to_ball(const Shape<V>& ball, const Rays& origin,
                                    const Rays& direction) {
  using Number = decltype(dot(origin, origin));
  const Number zero(0);
  const Rays to_centre = Rays(ball.a) - origin;
  const Number along = dot(to_centre, direction);
  const Number depth = Number(squared(ball.radius)) - length_squared(to_centre - direction * along);
  const Number half_chord = root(larger(depth, zero));
  return missed_unless(zero <= depth, zero < along + half_chord, larger(along - half_chord, zero));
}

template <Vector V, class Rays>
THIGMO_INLINE auto distance_to_segment(const Shape<V>& segment, const Rays& origin,
                                       const Rays& direction) {
  using Number = decltype(dot(origin, origin));
  const Number zero(0);
  const Rays to_a = Rays(segment.a) - origin;
  const Rays to_b = Rays(segment.b) - origin;
  // Segments that share an end agree on its side, so no ray slips through their joint.
  const Number side_a = direction.x * to_a.y - direction.y * to_a.x;
  const Number side_b = direction.x * to_b.y - direction.y * to_b.x;
  const Number along_a = dot(to_a, direction);
  const Number along_b = dot(to_b, direction);
  const Number crossing = along_a + (along_b - along_a) * (side_a * reciprocal(side_a - side_b));
  // A ray that runs exactly along the segment meets its nearer end.
  const Number distance =
      select(zero < magnitude(side_a - side_b), crossing, smaller(along_a, along_b));
  return missed_unless(side_a * side_b <= zero, zero <= distance, distance);
}

/// m along each ray to the shape: 0 from inside it, `missed` if they never meet.
template <Vector V, class Rays>
THIGMO_INLINE auto distance_along(const Shape<V>& shape, const Rays& origin,
                                  const Rays& direction) {
  if (shape.kind == Shape<V>::Kind::box) return distance_to_box(shape, origin, direction);
  if constexpr (dimensions<V> == 2) {
    if (shape.kind == Shape<V>::Kind::segment) return distance_to_segment(shape, origin, direction);
  }
  return distance_to_ball(shape, origin, direction);
}

/// The normal that faces a ray which hit at `distance`; zero for a ray that started inside.
template <Vector V>
V normal_at(const Shape<V>& shape, const Ray<V>& ray, Scalar<V> distance) {
  V normal(0);
  if (distance <= 0) return normal;
  if (shape.kind == Shape<V>::Kind::ball) return polar(ray.at(distance) - shape.a).direction;
  if (shape.kind == Shape<V>::Kind::segment) {
    normal = perpendicular(polar(shape.b - shape.a).direction);
    return dot(normal, ray.direction) > 0 ? -normal : normal;
  }
  Scalar<V> last_entry = 0;
  for_each_axis<V>([&](auto axis) {
    const Scalar<V> pace = reciprocal(ray.direction[axis]);
    const Scalar<V> entry = ((pace > 0 ? shape.a : shape.b)[axis] - ray.origin[axis]) * pace;
    if (entry <= last_entry) return;
    last_entry = entry;
    normal = V(0);
    normal[axis] = pace > 0 ? -1 : 1;
  });
  return normal;
}

/// m from a point to the shape; 0 inside it.
template <Vector V>
Scalar<V> gap_to(const Shape<V>& shape, const V& point) {
  const V nearest = shape.kind == Shape<V>::Kind::box ? Bounds<V>{shape.a, shape.b}.nearest(point)
                                                      : nearest_on_segment(shape.a, shape.b, point);
  return larger(length_of(point - nearest) - shape.radius, 0);
}

/// m from the nearest point of a ray to the shape.
template <Vector V>
Scalar<V> gap_to(const Shape<V>& shape, const Ray<V>& ray) {
  const V end = ray.end();
  if (shape.kind == Shape<V>::Kind::box)
    return Bounds<V>{shape.a, shape.b}.distance_to(ray.origin, end);
  if (distance_along(shape, ray.origin, ray.direction) <= ray.length) return 0;
  const auto gap_from = [&](const V& tip) {
    return gap_to(shape, nearest_on_segment(ray.origin, end, tip));
  };
  return smaller(smaller(gap_from(shape.a), gap_from(shape.b)),
                 smaller(gap_to(shape, ray.origin), gap_to(shape, end)));
}

}  // namespace thigmo::detail
