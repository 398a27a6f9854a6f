#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <thigmo/debug/world_check_rules.hpp>
#include <thigmo/world/shape.hpp>
#include <vector>

// The checker's own slow geometry, so that it can judge the built-in worlds too.
namespace thigmo::detail {

/// The stretch of an endless ray that lies in a shape.
template <Vector V>
struct Chord {
  Scalar<V> enter = 0;
  Scalar<V> leave = (std::numeric_limits<Scalar<V>>::max)();
  V normal = V(0);  ///< Where it enters; zero if it starts inside.

  [[nodiscard]] bool exists() const { return enter <= leave; }
};

/// Where a point is for a rotated box that is turned back.
template <Vector V>
V unrotated(const Shape<V>& box, const V& point) {
  return box.centre() + box.rotation.undo(point - box.centre());
}

/// Through a box or ball that has grown by `margin`.
template <Vector V>
Chord<V> chord_through(const Shape<V>& shape, Scalar<V> margin, const Ray<V>& ray) {
  using Real = Scalar<V>;
  if (shape.is_rotated_box()) {
    const Ray<V> local{unrotated(shape, ray.origin), shape.rotation.undo(ray.direction)};
    Chord<V> chord = chord_through(Shape<V>::box(shape.a, shape.b), margin, local);
    chord.normal = shape.rotation.apply(chord.normal);
    return chord;
  }
  if (shape.kind == Shape<V>::Kind::ball) {
    const V to_centre = shape.a - ray.origin;
    const Real along = dot(to_centre, ray.direction);
    const Real depth = squared(shape.radius + margin) - length_squared(to_centre) + squared(along);
    if (depth < 0) return {.leave = -1};
    const Real enter = larger(along - root(depth), 0);
    return {enter, along + root(depth),
            enter > 0 ? polar(ray.at(enter) - shape.a).direction : V(0)};
  }
  Chord<V> chord;
  for_each_axis<V>([&](auto axis) {
    const Real rate = ray.direction[axis] != 0 ? ray.direction[axis] : Real(1e-20);
    const Real to_lower = (shape.a[axis] - margin - ray.origin[axis]) / rate;
    const Real to_upper = (shape.b[axis] + margin - ray.origin[axis]) / rate;
    chord.leave = smaller(larger(to_lower, to_upper), chord.leave);
    if (smaller(to_lower, to_upper) <= chord.enter) return;
    chord.enter = smaller(to_lower, to_upper);
    chord.normal = V(0);
    chord.normal[axis] = rate > 0 ? -1 : 1;
  });
  return chord;
}

/// How a ray meets a shape whose surface is known only to within a tolerance.
template <Vector V>
struct Meeting {
  const Shape<V>* shape;
  Chord<V> outer;
  Chord<V> inner;

  Meeting(const Shape<V>& met, const Ray<V>& ray, Scalar<V> tolerance)
      : shape(&met),
        outer(chord_through(met, tolerance, ray)),
        inner(chord_through(met, -tolerance, ray)) {}

  [[nodiscard]] bool may_start_inside() const { return outer.exists() && outer.enter == 0; }
  [[nodiscard]] bool may_hit_by(Scalar<V> distance) const {
    return outer.exists() && outer.enter <= distance;
  }
  [[nodiscard]] bool must_hit_before(Scalar<V> distance) const {
    return !may_start_inside() && inner.exists() && inner.enter < distance;
  }
  [[nodiscard]] bool may_hit_at(Scalar<V> distance) const {
    return may_hit_by(distance) && distance <= (inner.exists() ? inner.enter : outer.leave);
  }

  /// Near an edge, and for a ray that grazes, any unit normal will do.
  [[nodiscard]] bool may_have_normal(const V& normal) const {
    using Real = Scalar<V>;
    if (normal == V(0) || may_start_inside()) return true;
    const bool is_plain = inner.exists() && dot(inner.normal, outer.normal) > Real(0.98);
    return magnitude(length_of(normal) - 1) < Real(0.01) &&
           (!is_plain || dot(normal, inner.normal) > Real(0.3));
  }
};

/// The rule that lets a query through a shape, if one does.
template <Vector V>
std::optional<WorldRule> pass_for(const Shape<V>& shape, const auto& query) {
  if (!shape.stops.has(query.purpose)) {
    const bool stops_any = shape.stops.has(Purpose::avoid) || shape.stops.has(Purpose::sight) ||
                           shape.stops.has(Purpose::fire) || shape.stops.has(Purpose::plan);
    return stops_any ? WorldRule::purpose : WorldRule::sensor;
  }
  return query.ignores(shape.id) ? std::optional(WorldRule::ignore) : std::nullopt;
}

/// The shapes on a ray's endless line, and so the answers that the contract allows.
template <Vector V>
struct SceneLine {
  using Real = Scalar<V>;

  Ray<V> ray;
  std::vector<Meeting<V>> meetings;  ///< Nearest first.

  SceneLine(std::span<const Shape<V>> scene, const Ray<V>& cast, Real tolerance) : ray(cast) {
    for (const Shape<V>& shape : scene) {
      const Meeting<V> met(shape, ray, tolerance);
      if (met.outer.exists()) meetings.push_back(met);
    }
    std::sort(meetings.begin(), meetings.end(),
              [](const auto& a, const auto& b) { return a.outer.enter < b.outer.enter; });
  }

  /// The first that passes `test`, a member function of `Meeting`.
  [[nodiscard]] const Meeting<V>* first(auto test, auto... arguments) const {
    for (const Meeting<V>& met : meetings) {
      if ((met.*test)(arguments...)) return &met;
    }
    return nullptr;
  }

  /// Likewise, of the shapes that should stop the ray.
  [[nodiscard]] const Meeting<V>* first_blocker(auto test, auto... arguments) const {
    for (const Meeting<V>& met : meetings) {
      if (!pass_for(*met.shape, ray) && (met.*test)(arguments...)) return &met;
    }
    return nullptr;
  }

  /// A blocker that an answer of `distance` has wrongly gone past.
  [[nodiscard]] const Meeting<V>* overshot(Real distance) const {
    return first_blocker(&Meeting<V>::must_hit_before, distance);
  }
  [[nodiscard]] const Meeting<V>* blocker_at(Real distance) const {
    return first_blocker(&Meeting<V>::may_hit_at, distance);
  }

  [[nodiscard]] bool allows(std::optional<Real> distance) const {
    if (!distance) return overshot(ray.length) == nullptr;
    return *distance <= ray.length * Real(1.0001) && overshot(*distance) == nullptr &&
           blocker_at(*distance) != nullptr;
  }

  /// The one rule by which the ray passes shapes up to `distance`. With no such shape that is
  /// `shapes`, and with several rules it is nothing.
  [[nodiscard]] std::optional<WorldRule> sole_pass_before(Real distance) const {
    WorldRule sole = WorldRule::shapes;
    for (const Meeting<V>& met : meetings) {
      const std::optional<WorldRule> pass = pass_for(*met.shape, ray);
      if (!pass || !met.may_hit_by(distance)) continue;
      const bool is_also_ignored = pass != WorldRule::ignore && ray.ignores(met.shape->id);
      if (is_also_ignored || (sole != WorldRule::shapes && sole != pass)) return std::nullopt;
      sole = *pass;
    }
    return sole;
  }
};

/// m from a box or ball to a segment; 0 or less if they meet.
template <Vector V>
Scalar<V> gap_between(const Shape<V>& shape, const V& from, const V& to) {
  if (shape.is_rotated_box())
    return Bounds<V>{shape.a, shape.b}.distance_to(unrotated(shape, from), unrotated(shape, to));
  return Bounds<V>{shape.a, shape.b}.distance_to(from, to) - shape.radius;
}

}  // namespace thigmo::detail
