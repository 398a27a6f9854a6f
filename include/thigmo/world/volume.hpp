#pragma once

#include <array>
#include <cstddef>
#include <thigmo/core/bounds.hpp>
#include <thigmo/core/detail/trigonometry.hpp>
#include <thigmo/world/world.hpp>

// Whether a body fits somewhere. A world with `clearance` and `sweep_hits` answers exactly.
// Otherwise rays trace a cage round the body, and miss whatever slips between its bars.
namespace thigmo {
namespace detail {

/// A ring of 12 at this many radii is the smallest that keeps a right-angled corner outside the
/// body.
template <Vector V>
inline constexpr Scalar<V> cage_scale = dimensions<V> == 2 ? 1 : Scalar<V>(1.4143);
template <Vector V>
inline constexpr std::size_t tube_bars = dimensions<V> == 2 ? 2 : 12;
template <Vector V>
inline constexpr std::size_t ball_hoops = dimensions<V> == 2 ? 1 : 3;
inline constexpr std::size_t hoop_sides = 8;

/// The most queries that `overlaps` makes.
template <class W, Vector V>
inline constexpr std::size_t overlap_cost = OffersClearance<W, V> || OffersSweep<W, V>
                                                ? 1
                                                : hoop_sides* ball_hoops<V> +
                                                      (dimensions<V> == 2 ? 2 : 16);

/// The most queries that `tube_hits` makes.
template <class W, Vector V>
inline constexpr std::size_t tube_cost = OffersSweep<W, V> ? 1 : 2 + tube_bars<V>;

/// Closed hoops find any wall that reaches into the ball, even if some of their rays start in it.
template <class W, Vector V>
bool cage_hits(const W& world, const Ball<V>& ball) {
  using Real = Scalar<V>;
  const Real reach = ball.radius * cage_scale<V>;
  const auto bar_hits = [&](const V& from, const V& direction, Real length) {
    return any_hit(world, Ray<V>{ball.centre + from, direction, length, ball.purpose, ball.ignore});
  };
  for (unsigned corner = 0; corner < 1U << (dimensions<V> - 1); ++corner) {
    const V signs(glm::vec<3, Real>((corner & 1U) != 0 ? 1 : -1, (corner & 2U) != 0 ? 1 : -1, -1));
    const V diagonal = polar(signs).direction;
    if (bar_hits(diagonal * -reach, diagonal, 2 * reach)) return true;
    if constexpr (dimensions<V> == 3) {
      // A box's corner can pass between the hoops, but not between a cube's edges too.
      const V from = signs * ball.radius;
      if (bar_hits(from, V(0, 0, 1), 2 * ball.radius) ||
          bar_hits(V(from.z, from.x, from.y), V(1, 0, 0), 2 * ball.radius) ||
          bar_hits(V(from.y, from.z, from.x), V(0, 1, 0), 2 * ball.radius))
        return true;
    }
  }
  const Real half_side = reach * Real(0.41422);  // tan(pi / 8)
  for (std::size_t hoop = 0; hoop < ball_hoops<V>; ++hoop) {
    V outward = unit_along<V>(static_cast<Axis>(hoop));
    V along = unit_along<V>(static_cast<Axis>((hoop + 1) % 3));
    for (std::size_t side = 0; side < hoop_sides; ++side) {
      if (bar_hits(outward * reach - along * half_side, along, 2 * half_side)) return true;
      const V next_outward = (outward + along) * root(Real(0.5));
      along = (along - outward) * root(Real(0.5));
      outward = next_outward;
    }
  }
  return false;
}

/// A sweep whose two end balls are already known to be clear. Rays alone also need `Rungs`.
template <class W, Vector V>
bool tube_hits(const W& world, const Ray<V>& ray, Scalar<V> radius) {
  if constexpr (OffersSweep<W, V>) {
    return world.sweep_hits(ray, radius);
  } else {
    // The way back finds a solid that the ray starts in, and walls with only one face.
    const Ray<V> back{ray.end(), -ray.direction, ray.length, ray.purpose, ray.ignore};
    if (any_hit(world, ray) || any_hit(world, back)) return true;
    constexpr auto spacing = static_cast<Phase>(0x100000000U / tube_bars<V>);
    Ray<V> bar = ray;
    for (Phase i = 0; i < tube_bars<V>; ++i) {
      bar.origin = ray.origin + around(ray.direction, i * spacing) * (radius * cage_scale<V>);
      if (any_hit(world, bar)) return true;
    }
    return false;
  }
}

/// Rays across a tube, or round it in 3D, at even spacing. They find a thin wall that lies edge-on
/// between its bars.
template <Vector V>
class Rungs {
 public:
  Rungs(const Ray<V>& axis, Scalar<V> radius, Scalar<V> spacing)
      : axis_(axis),
        radius_(radius),
        stations_(static_cast<std::size_t>(smaller(axis.length / spacing, 128))) {}

  [[nodiscard]] std::size_t size() const { return stations_ * per_station; }

  /// Casts the rays from `first` up to `last`.
  template <class W>
  [[nodiscard]] bool hit(const W& world, std::size_t first, std::size_t last) const {
    const Scalar<V> gap = axis_.length / static_cast<Scalar<V>>(stations_ + 1);
    for (std::size_t i = first; i < last; ++i) {
      const std::size_t station = i / per_station + 1;
      const V across = around(axis_.direction, static_cast<Phase>(i % per_station) << 30U);
      V start = axis_.at(gap * static_cast<Scalar<V>>(station)) - across * radius_;
      if constexpr (dimensions<V> == 3) start += cross(axis_.direction, across) * radius_;
      if (any_hit(world, Ray<V>{start, across, 2 * radius_, axis_.purpose, axis_.ignore}))
        return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t per_station = dimensions<V> == 2 ? 1 : 4;

  Ray<V> axis_;
  Scalar<V> radius_;
  std::size_t stations_;
};

/// Rays through a box along each axis, in both directions by turns. They find whatever in it is
/// wider than their spacing.
template <Vector V>
class RayMesh {
 public:
  using Real = Scalar<V>;

  RayMesh(const Bounds<V>& box, Real spacing) : box_(box) {
    for_each_axis<V>([&](auto axis) {
      const Real gaps = smaller((box.upper[axis] - box.lower[axis]) / spacing, 256);
      lines_[axis] = static_cast<std::size_t>(gaps) + 2;
    });
  }

  [[nodiscard]] std::size_t size() const {
    return along(0) + along(1) + (dimensions<V> == 3 ? along(2) : 0);
  }

  /// Casts the rays from `first` up to `last`.
  template <class W>
  [[nodiscard]] bool hit(const W& world, std::size_t first, std::size_t last, Purpose purpose,
                         const Ignored& ignore) const {
    const V extent = box_.upper - box_.lower;
    for (std::size_t i = first; i < last; ++i) {
      // Striding by a prime spreads the early rays out, so that a hit comes soon.
      auto rest = static_cast<std::size_t>(i * 1000003ULL % size());
      std::size_t lengthwise = 0;
      for (; rest >= along(lengthwise); ++lengthwise) rest -= along(lengthwise);
      Ray<V> ray{box_.lower, unit_along<V>(static_cast<Axis>(lengthwise)), 0, purpose, ignore};
      ray.length = dot(extent, ray.direction);
      std::size_t parity = 0;
      for_each_axis<V>([&](auto axis) {
        if (axis == lengthwise) return;
        const std::size_t line = rest % lines_[axis];
        ray.origin[axis] +=
            extent[axis] * static_cast<Real>(line) / static_cast<Real>(lines_[axis] - 1);
        parity += line;
        rest /= lines_[axis];
      });
      if (parity % 2 == 1) ray = {ray.end(), -ray.direction, ray.length, purpose, ignore};
      if (ray.length > 0 && any_hit(world, ray)) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] std::size_t along(std::size_t axis) const {
    return lines_[(axis + 1) % 3] * lines_[(axis + 2) % 3];
  }

  Bounds<V> box_;
  std::array<std::size_t, 3> lines_ = {1, 1, 1};  // across each axis
};

}  // namespace detail

/// Whether anything reaches into the ball. Rays alone cannot tell that it lies deep in a solid.
template <class W, Vector V>
[[nodiscard]] bool overlaps(const W& world, const Ball<V>& ball) {
  if constexpr (OffersClearance<W, V>) {
    return world.clearance(ball) < ball.radius;
  } else if constexpr (OffersSweep<W, V>) {
    const Ray<V> stub{ball.centre, unit_along<V>(Axis::x), ball.radius / 128, ball.purpose,
                      ball.ignore};
    return world.sweep_hits(stub, ball.radius);
  } else {
    return detail::cage_hits(world, ball);
  }
}

/// Whether a ball of `radius` touches anything on its way along the ray, ends included.
template <class W, Vector V>
[[nodiscard]] bool sweep_hits(const W& world, const Ray<V>& ray, Scalar<V> radius) {
  if (detail::tube_hits(world, ray, radius)) return true;
  if constexpr (OffersSweep<W, V>) {
    return false;
  } else {
    const detail::Rungs<V> rungs(ray, radius, 2 * radius);
    return rungs.hit(world, 0, rungs.size()) ||
           overlaps(world, Ball<V>{ray.origin, radius, ray.purpose, ray.ignore}) ||
           overlaps(world, Ball<V>{ray.end(), radius, ray.purpose, ray.ignore});
  }
}

}  // namespace thigmo
