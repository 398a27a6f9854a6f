#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <thigmo/adapters/detail/pose.hpp>
#include <thigmo/core/body.hpp>
#include <thigmo/world/world.hpp>

namespace thigmo::detail {

/// Where a ray meets one shape.
template <Vector V>
struct Crossing {
  Scalar<V> fraction = 0;  ///< Of the ray's length.
  V normal = V(0);
};

/// A physics engine as a Thigmo world. It refers to the engine's world, which must outlive it.
///
/// `Engine` walks the broad phase and hands over parts, each one shape of one body:
/// - `for_each_in(bounds, visit)` goes on while `visit(part)` is true;
/// - `for_each_along(ray, visit)` goes on up to the fraction that `visit(part)` returns;
/// - a part has `shape()`, `body()`, `is_sensor()`, `bounds()`, `cast(ray, fraction_limit)` and
///   `gap(from, to, limit)`, the distance to a segment, which may be inexact above the limit.
///
/// Single rays and fans share a part's `cast`, so they give the same bits.
template <class Engine, class Rules>
class EngineWorld {
  using V = typename Engine::V;
  using Real = Scalar<V>;

 public:
  explicit EngineWorld(typename Engine::Physics physics, const Rules& rules = {})
      : engine_(physics), rules_(rules) {}

  /// The body as an agent's input, with the id that rays know it by.
  [[nodiscard]] Body<V> read(typename Engine::BodyToRead body) const {
    const Pose<V> pose = engine_.pose(body, rules_);
    return {pose.position, pose.velocity, rotated(pose.axes, rules_.forward), pose.id};
  }

  /// Gives the body a command's velocity and facing, and wakes it unless it is to stay as it is.
  /// A new facing also stops its spin and, in 3D, sets it upright.
  template <class Command>
  void apply(typename Engine::BodyToMove body, const Command& command) const {
    const Axes<V> axes = engine_.pose(body, rules_).axes;
    const bool turns = is_turn(rotated(axes, rules_.forward), command.facing);
    if (turns) engine_.turn(body, axes_facing(command.facing, axes, rules_));
    engine_.set_velocity(body, command.velocity);
    if (turns || command.velocity != V(0)) engine_.wake(body);
  }

  [[nodiscard]] std::optional<Hit<V>> raycast(const Ray<V>& ray) const {
    if (!is_castable(ray)) return std::nullopt;
    std::optional<Hit<V>> nearest;
    Real limit = 1;
    engine_.for_each_along(ray, [&](const auto& part) {
      if (!stops(part, ray)) return limit;
      const std::optional<Crossing<V>> crossing = part.cast(ray, limit);
      if (!crossing || crossing->fraction > limit) return limit;
      nearest = hit_of(part, ray, *crossing);
      return limit = crossing->fraction;
    });
    return nearest;
  }

  [[nodiscard]] bool any_hit(const Ray<V>& ray) const {
    if (!is_castable(ray)) return false;
    bool found = false;
    engine_.for_each_along(ray, [&](const auto& part) {
      found = found || (stops(part, ray) && part.cast(ray, 1));
      return Real(found ? 0 : 1);
    });
    return found;
  }

  void raycast_fan(Fan<V>& fan) const {
    for_each_obstacle(fan.bounds(), fan, [&](const auto& part) {
      for (std::size_t i = 0; i < fan.size(); ++i) {
        const Ray<V> ray = fan.ray(i);
        if (const auto crossing = part.cast(ray, 1)) fan.answer(i, hit_of(part, ray, *crossing));
      }
      return true;
    });
  }

  [[nodiscard]] Real clearance(const Ball<V>& ball) const {
    const V centre = ball.centre;
    Real least = ball.radius;
    for_each_obstacle(Bounds<V>{centre, centre}.grown(least), ball, [&](const auto& part) {
      if (length_squared(part.bounds().nearest(centre) - centre) < squared(least))
        least = clamped(part.gap(centre, centre, least), 0, least);
      return least > 0;
    });
    return least;
  }

  [[nodiscard]] bool sweep_hits(const Ray<V>& ray, Real radius) const {
    const V end = ray.end();
    bool found = false;
    for_each_obstacle(Bounds<V>::around(ray.origin, end).grown(radius), ray, [&](const auto& part) {
      found = part.bounds().distance_to(ray.origin, end) < radius &&
              part.gap(ray.origin, end, radius) < radius;
      return !found;
    });
    return found;
  }

 private:
  static constexpr Real largest = (std::numeric_limits<Real>::max)();

  /// Far from the origin a short ray can round to a point, on which Box2D 2.4 aborts.
  static bool is_castable(const Ray<V>& ray) {
    const Real span_squared = length_squared(ray.end() - ray.origin);
    return ray.length > 0 && span_squared > 0 && span_squared < largest;
  }

  [[nodiscard]] bool stops(const auto& part, const auto& query) const {
    return !part.is_sensor() && !query.ignores(rules_.id_of(part.body())) &&
           rules_.stops(part.shape(), query.purpose);
  }

  [[nodiscard]] Hit<V> hit_of(const auto& part, const Ray<V>& ray, Crossing<V> crossing) const {
    // The back of a triangle may come with the normal of its front.
    if (dot(crossing.normal, ray.direction) > 0) crossing.normal = -crossing.normal;
    return {crossing.fraction * ray.length, crossing.normal, rules_.id_of(part.body())};
  }

  void for_each_obstacle(const Bounds<V>& bounds, const auto& query, auto&& visit) const {
    // Box2D 3 asserts on bounds that are inside out or not finite.
    const V size = bounds.upper - bounds.lower;
    bool is_sound = length_squared(size) < largest;
    for_each_axis<V>([&](auto axis) { is_sound &= size[axis] >= 0; });
    if (!is_sound) return;
    engine_.for_each_in(bounds,
                        [&](const auto& part) { return !stops(part, query) || visit(part); });
  }

  Engine engine_;
  Rules rules_;
};

}  // namespace thigmo::detail
