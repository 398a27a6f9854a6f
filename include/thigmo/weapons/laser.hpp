#pragma once

#include <cstddef>
#include <thigmo/core/fields.hpp>
#include <thigmo/world/ray_batch.hpp>

namespace thigmo {

/// A laser's line in one tick, for the game to draw.
template <Vector V>
struct Beam {
  V from = V(0);           ///< The eye's position.
  V to = V(0);             ///< On the world behind the target, or at the laser's range.
  bool on_target = false;  ///< Whether it passes through the target.
};

/// A sighting beam that trails its target, passes through it and ends on the world behind.
template <Vector V>
struct Laser {
  using Real = Scalar<V>;

  Real lag = Real(0.05);  ///< s that the beam trails a steadily moving target by. [>= 0]
  Real range = 40;        ///< m that the beam reaches. [> 0]

  struct State {
    V spot = V(0);       ///< The trailing point that the beam passes through.
    bool is_on = false;  ///< While false, the next beam starts on its target, with no lag.

    static void fields(auto& self, auto&& visit) {
      visit("spot", self.spot, ranges::place);
      visit("is_on", self.is_on);
    }
  };

  /// Ties the listed rays to their target.
  struct Listing {
    Target<V> target;            ///< As it was when they were listed.
    V point = V(0);              ///< On the target: what the beam trails.
    V spot = V(0);               ///< The state's next `spot`.
    std::size_t first_line = 0;  ///< The ray from the eye.
    std::size_t line_count = 0;  ///< 0 if the batch was full.
  };

  /// Aims at `point` on the target. Lists one ray, or two for a target with no id to ignore.
  template <std::size_t Lines>
  THIGMO_INLINE Listing list_rays(const State& state, const Eye<V>& eye, const Target<V>& target,
                                  const V& point, Real dt, RayBatch<V, Lines>& rays) const {
    const V spot =
        state.is_on && lag > 0 ? state.spot + (point - state.spot) * (dt / (lag + dt)) : point;
    const auto towards = math::polar(spot - eye.position, eye.facing);
    const std::size_t first = rays.lines.size();
    Ray<V> ray{eye.position, towards.direction, range, Purpose::fire, {eye.id, target.id}};
    rays.lines.add(ray);
    const Real behind = towards.length + target.radius * Real(1.01);
    if (target.id == no_id && behind < range) {
      ray.origin = ray.at(behind);
      ray.length -= behind;
      rays.lines.add(ray);
    }
    return {target, point, spot, first, rays.lines.size() - first};
  }

  /// Reads the answered rays, and switches the laser on.
  template <std::size_t Lines>
  THIGMO_INLINE Beam<V> take_hits(State& state, const Listing& listing,
                                  const RayBatch<V, Lines>& rays) const {
    state = {listing.spot, true};
    if (listing.line_count == 0) return {listing.spot, listing.spot, false};
    const auto end_of = [](const detail::Line<V>& line) {
      return line.hit ? line.ray.at(line.hit->distance) : line.ray.end();
    };
    const auto& front = rays.lines[listing.first_line];
    const Target<V>& target = listing.target;
    Beam<V> beam{front.ray.origin, end_of(front)};
    if (front.hit && detail::hit_is_target(front.ray, *front.hit, target, listing.spot)) {
      beam.to = end_of(rays.lines[listing.first_line + listing.line_count - 1]);
      beam.on_target = true;
    }
    const V to_point = listing.point - beam.from;
    const Real along = dot(to_point, front.ray.direction);
    const bool gets_there = along <= (front.hit ? front.hit->distance : range);
    beam.on_target |= gets_there && math::length_squared(to_point - front.ray.direction * along) <=
                                        math::squared(target.radius);
    return beam;
  }

  /// Shines at the target's position. Reset the state to switch it off. Bad input gives a beam of
  /// no length.
  template <class W>
  Beam<V> shine(State& state, const Eye<V>& eye, const Target<V>& target, Real dt,
                const W& world) const {
    if (!detail::is_usable(eye.position) || !detail::is_usable(target)) return {};
    RayBatch<V, 2> rays;
    const Listing listing =
        list_rays(state, eye, target, target.position, math::is_time_step(dt) ? dt : 0, rays);
    rays.cast(world);
    return take_hits(state, listing, rays);
  }

  static void fields(auto& self, auto&& visit) {
    visit("lag", self.lag, ranges::not_negative);
    visit("range", self.range, ranges::in_metres(ranges::positive));
  }
};

}  // namespace thigmo
