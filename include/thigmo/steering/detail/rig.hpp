#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/core/detail/trigonometry.hpp>
#include <thigmo/steering/mover.hpp>
#include <thigmo/world/fan.hpp>

namespace thigmo::detail {

/// Adds `count` evenly spread whiskers to an empty fan: round a circle in 2D and for walkers, else
/// over a sphere. `advance` (0 to 1) moves each that share of the way to its neighbour's place, and
/// `twist` turns the sphere's rig about its poles.
template <Vector V>
THIGMO_INLINE void add_whiskers(Fan<V>& fan, const Mover<V>& mover, std::uint32_t count,
                                Scalar<V> length, Scalar<V> advance,
                                [[maybe_unused]] Phase twist = 0) {
  using Real = Scalar<V>;
  using Number = Lanes<Real>;
  count = smaller(count, Fan<V>::capacity - 1);
  const Number gap(2 / static_cast<Real>(count));
  for (std::uint32_t first = 0; first < count; first += std::uint32_t{lane_count}) {
    // From -1 to 1 across the whole rig.
    const Number place =
        (Number(0, 1, 2, 3) + Number(static_cast<Real>(first) + advance)) * gap - Number(1);
    const auto directions = [&]() -> Wide<V> {
      if constexpr (dimensions<V> == 3) {
        if (mover.up == V(0)) {
          const auto bearing = [&](Phase lane) {
            return radians_of<Real>(twist + (first + lane) * golden_phase);
          };
          const auto turn = cos_sin(Number(bearing(0), bearing(1), bearing(2), bearing(3)));
          const Number girth = root(larger(Number(1) - place * place, Number(0)));
          return {turn.cos * girth, place, turn.sin * girth};
        }
      }
      const auto turn = cos_sin(place * Number(pi<Real>));
      if constexpr (dimensions<V> == 3) {
        const V level = perpendicular(mover.up);
        return Wide<V>(level) * turn.cos + Wide<V>(cross(mover.up, level)) * turn.sin;
      } else {
        return {turn.cos, turn.sin};
      }
    };
    FanLanes<V>::add(fan, mover.position, directions(), length,
                     smaller<std::size_t>(count - first, lane_count));
  }
}

/// The way out for a body whose centre is inside something. It differs by id and by seed, so two
/// bodies on one spot part.
template <Vector V>
V escape_direction(const Mover<V>& mover, Phase seed) {
  const auto id = static_cast<Phase>(mover.id ^ mover.id >> 32U);
  const auto turn = cos_sin(radians_of<Scalar<V>>(seed + id * golden_phase));
  if constexpr (dimensions<V> == 3) {
    const V up = mover.up == V(0) ? unit_along<V>(Axis::y) : mover.up;
    const V level = perpendicular(up);
    return level * turn.cos + cross(up, level) * turn.sin;
  } else {
    return V(turn.cos, turn.sin);
  }
}

/// Where a whisker's hit is. One at the body's centre has no direction, so it is put behind the way
/// out.
template <Vector V>
THIGMO_INLINE V hit_point(const Mover<V>& mover, Phase seed, const Ray<V>& ray,
                          Scalar<V> distance) {
  if (distance > 0) return ray.at(distance);
  return mover.position - escape_direction(mover, seed) * (mover.radius / 2);
}

}  // namespace thigmo::detail
