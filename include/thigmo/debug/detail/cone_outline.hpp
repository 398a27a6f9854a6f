#pragma once

#include <thigmo/perception/view_cone.hpp>
#include <thigmo/world/world.hpp>

namespace thigmo::detail {

/// Where a ray stops.
template <class W, Vector V>
V end_in(const W& world, const Ray<V>& ray) {
  const auto hit = detail::raycast(world, ray);
  return hit && is_usable(*hit) ? ray.at(smaller(hit->distance, ray.length)) : ray.end();
}

/// Traces what an eye can see in the plane of its facing and `side`. It asks the cone only what it
/// contains, so any cone policy has an outline.
template <Vector V, class Cone, class W>
struct ConeOutline {
  using Real = Scalar<V>;

  const Cone& cone;
  const W& world;
  Eye<V> eye;
  V side;

  /// Calls `line(from, to)` for each edge of one closed loop, in order.
  template <class Line>
  void trace(Line&& line) const {
    const Corner first = corner_at(-pi<Real>);
    Corner from = first;
    for (int step = 1; step <= steps; ++step) {
      const Corner to = step == steps ? Corner{pi<Real>, first.point}
                                      : corner_at(pi<Real> * (Real(2 * step) / steps - 1));
      refine(from, to, halvings, line);
      from = to;
    }
  }

 private:
  struct Corner {
    Real bearing;  ///< rad from the facing.
    V point;
  };

  static constexpr int steps = 64;    // even, so that the narrowest cone holds one
  static constexpr int halvings = 6;  // of a step, which finds an edge to within 0.1°

  /// m that the cone reaches along `direction`, walls aside.
  [[nodiscard]] Real reach_along(const V& direction) const {
    Real inside = 0;
    Real outside = static_cast<Real>(cone.range);
    for (int round = 0; round < 12; ++round) {
      const Real middle = (inside + outside) / 2;
      (cone.contains(eye, eye.position + direction * middle, false) ? inside : outside) = middle;
    }
    return inside;
  }

  [[nodiscard]] Corner corner_at(Real bearing) const {
    const auto turn = cos_sin(bearing);
    const V direction = polar(eye.facing * turn.cos + side * turn.sin).direction;
    const Ray<V> ray{
        eye.position, direction, reach_along(direction), Purpose::sight, {eye.id, no_id}};
    return {bearing, ray.length > 0 ? end_in(world, ray) : eye.position};
  }

  /// Looks closer wherever the outline jumps or bends: at the cone's edges and at walls' corners.
  template <class Line>
  void refine(const Corner& from, const Corner& to, int halvings_left, Line& line) const {
    if (from.point == to.point) return;
    if (halvings_left > 0) {
      const Corner middle = corner_at((from.bearing + to.bearing) / 2);
      const V stray = middle.point - (from.point + to.point) / Real(2);
      if (length_of(stray) > static_cast<Real>(cone.range) / 400) {
        refine(from, middle, halvings_left - 1, line);
        refine(middle, to, halvings_left - 1, line);
        return;
      }
    }
    line(from.point, to.point);
  }
};

}  // namespace thigmo::detail
