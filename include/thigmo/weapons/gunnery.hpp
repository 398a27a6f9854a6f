#pragma once

#include <cstddef>
#include <thigmo/core/fields.hpp>
#include <thigmo/weapons/lead.hpp>
#include <thigmo/world/ray_batch.hpp>

namespace thigmo {

/// Says where to aim, and whether a shot is worth firing: in range, on its aim, and clear of walls
/// and allies. A shot is taken to fly straight, with none of the shooter's velocity.
template <Vector V>
struct Gunnery {
  using Real = Scalar<V>;
  static constexpr std::size_t rays_per_line = 3;  ///< What `list_rays` adds.

  Real range = 15;             ///< m; the longest shot. [> 0]
  Real projectile_speed = 0;   ///< m/s to lead a target for; 0 is a shot that hits at once. [>= 0]
  Real tolerance = Real(0.4);  ///< By how much the aim may be off, in target radii. [0, 100]
  Real shot_radius = Real(0.05);  ///< m; half the width of a shot. [>= 0]
  Real overshoot = 4;  ///< m beyond the target that must be free of allies, for a miss. [>= 0]

  /// Where a shot from `from` meets the target, or where that is now if no shot can.
  [[nodiscard]] V aim_point(const V& from, const Target<V>& target) const {
    if (projectile_speed <= 0) return target.position;
    const auto time = intercept_time(target.position - from, target.velocity, projectile_speed);
    return target.position +
           target.velocity * math::smaller(time.value_or(0), flight_time(2 * range));
  }

  /// Whether a shot would meet the target within the range.
  [[nodiscard]] bool is_in_range(const V& from, const Target<V>& target) const {
    const bool gets_away =
        projectile_speed > 0 &&
        !intercept_time(target.position - from, target.velocity, projectile_speed);
    return !gets_away && math::length_squared(aim_point(from, target) - from) <= range * range;
  }

  /// Whether a shot along the unit vector `aim` is within the tolerance.
  [[nodiscard]] bool is_on_aim(const V& from, const V& aim, const Target<V>& target) const {
    const V offset = aim_point(from, target) - from;
    const V miss = offset - aim * math::larger(dot(offset, aim), 0);
    // Even a target with no size can be hit.
    return math::length_of(miss) <= leeway(target) + math::length_of(offset) * Real(1e-3);
  }

  /// Whether an ally would be in the shot's way when that passes. `radius`, in m, stands in for one
  /// that gives none. The list may hold the shooter, and bad bodies.
  [[nodiscard]] bool endangers(const Eye<V>& eye, const Target<V>& target, Items<Body<V>> allies,
                               Real radius) const {
    const auto line = math::polar(aim_point(eye.position, target) - eye.position, eye.facing);
    bool is_in_line = false;
    for (const Body<V>& ally : allies) {
      const V offset = ally.position - eye.position;
      const Real ahead = dot(offset, line.direction);
      if (!(ahead > 0 && ahead < line.length + overshoot) || (ally.id == eye.id && eye.id != no_id))
        continue;
      const Real room = (ally.radius > 0 ? ally.radius : radius) + shot_radius +
                        leeway(target) * ahead / math::larger(line.length, radius);
      // It may stop or keep going, so all of its way until then counts.
      const V aside = math::across(offset, line.direction);
      const V drift =
          math::is_usable(ally.velocity) ? math::across(ally.velocity, line.direction) : V(0);
      const V later = aside + drift * flight_time(ahead + room);
      is_in_line |=
          math::length_squared(math::nearest_on_segment(aside, later, V(0))) < room * room;
    }
    return is_in_line;
  }

  /// Adds rays along the middle and the edges of the shots that `is_on_aim` allows. Returns the
  /// first one's line, for `is_clear`.
  template <std::size_t Lines>
  std::size_t list_rays(const Eye<V>& eye, const Target<V>& target,
                        RayBatch<V, Lines>& rays) const {
    const V point = aim_point(eye.position, target);
    const V side =
        math::perpendicular(math::polar(point - eye.position, eye.facing).direction, eye.up);
    const Real spread = math::smaller(leeway(target) + shot_radius, math::magnitude(target.radius));
    const std::size_t first = rays.lines.size();
    for (const Real edge : {Real(0), Real(1), Real(-1)}) {
      rays.add(Ray<V>::between(eye.position + side * (edge * shot_radius),
                               point + side * (edge * spread), Purpose::fire, {eye.id, target.id}));
    }
    return first;
  }

  /// Whether the answered rays all got to the target.
  template <std::size_t Lines>
  [[nodiscard]] static bool is_clear(std::size_t first_line, const Target<V>& target,
                                     const RayBatch<V, Lines>& rays) {
    bool is_open = true;
    for (std::size_t line = first_line; line < first_line + rays_per_line; ++line) {
      // A hit near a ray's end is a wall there, unless it is where the target is now.
      const auto hit = rays.distance(line);
      is_open &= rays.reaches(line, target) &&
                 (!hit || math::length_of(rays.lines[line].ray.at(*hit) - target.position) <=
                              target.radius * Real(1.01));
    }
    return is_open;
  }

  /// Every test in one call, for a game that has its world at hand. False for bad input.
  template <class W>
  [[nodiscard]] bool may_fire(const Eye<V>& eye, const V& aim, const Target<V>& target,
                              const W& world, Items<Body<V>> allies = {},
                              Real radius = Real(0.4)) const {
    if (!detail::is_usable(target) || !math::is_usable(eye.position) ||
        !is_in_range(eye.position, target) || !is_on_aim(eye.position, aim, target) ||
        endangers(eye, target, allies, radius))
      return false;
    RayBatch<V, rays_per_line> rays;
    const std::size_t first = list_rays(detail::normalised(eye), target, rays);
    rays.cast(world);
    return is_clear(first, target, rays);
  }

  static void fields(auto& self, auto&& visit) {
    visit("range", self.range, ranges::in_metres(ranges::positive));
    visit("projectile_speed", self.projectile_speed, ranges::in_metres(ranges::not_negative));
    visit("tolerance", self.tolerance, Range{0, 100});
    visit("shot_radius", self.shot_radius, ranges::in_metres(ranges::not_negative));
    visit("overshoot", self.overshoot, ranges::in_metres(ranges::not_negative));
  }

 private:
  /// m at the target.
  [[nodiscard]] Real leeway(const Target<V>& target) const {
    return tolerance * math::magnitude(target.radius);
  }

  [[nodiscard]] Real flight_time(Real distance) const {
    return projectile_speed > 0 ? distance / projectile_speed : 0;
  }
};

using Gunnery2 = Gunnery<glm::vec2>;
using Gunnery3 = Gunnery<glm::vec3>;

}  // namespace thigmo
