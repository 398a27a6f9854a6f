#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <kit/city.hpp>
#include <limits>
#include <string>
#include <thigmo/core/save.hpp>
#include <thigmo/world/static_world.hpp>
#include <tuple>
#include <utility>
#include <vector>

namespace test {

using namespace thigmo;
using glm::vec2;
using glm::vec3;

inline constexpr float nan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float tick = 1.0F / 60;
inline constexpr std::array bad_time_steps = {0.0F, -0.1F, nan, infinity};

/// Equal to anything within `tolerance` of `value`.
inline doctest::Approx about(double value, double tolerance = 1e-4) {
  return doctest::Approx(value).epsilon(tolerance * 1e-12).scale(1e12);
}

/// A point on the ground: x and y in 2D, x and z in 3D.
template <Vector V>
V ground(double x, double y = 0) {
  return dimensions<V> == 2 ? V(glm::dvec3(x, y, 0)) : V(glm::dvec3(x, 0, y));
}

/// A box over a rectangle of the ground, too tall to fly over.
template <Vector V>
Shape<V> wall(double x1, double y1, double x2, double y2, Id id = no_id) {
  const V height = V(glm::dvec3(0, dimensions<V> == 3 ? 500 : 0, 0));
  return Shape<V>::box(ground<V>(x1, y1) - height, ground<V>(x2, y2) + height, id);
}

template <Vector V>
bool is_finite(const V& v) {
  return std::isfinite(dot(v, V(1)));
}

template <Vector V>
bool is_unit(const V& v) {
  return std::abs(glm::length(v) - 1) < 1e-3F;
}

template <Vector V>
bool is_castable(const Ray<V>& ray) {
  return is_finite(ray.origin) && is_unit(ray.direction) && ray.length > 0 &&
         std::isfinite(ray.length);
}

/// In double precision, and with the C library's trigonometry.
template <Vector V>
double angle_between(const V& a, const V& b) {
  using Exact = glm::vec<V::length(), double>;
  const Exact u = glm::normalize(Exact(a));
  const Exact v = glm::normalize(Exact(b));
  return 2 * std::atan2(glm::length(u - v), glm::length(u + v));
}

template <Vector V>
V random_direction(Random& random) {
  while (true) {
    const V point = kit::random_point(random, V(-1), V(1));
    if (glm::length(point) > 0.1F && glm::length(point) < 1) return glm::normalize(point);
  }
}

/// Boxes and balls, some of them thin, and segments in 2D, between 0 and `size`. Ids count from 0.
template <Vector V>
std::vector<Shape<V>> random_shapes(Random& random, std::size_t count, Scalar<V> size) {
  std::vector<Shape<V>> shapes;
  for (Id id = 0; id < count; ++id) {
    const V place = kit::random_point(random, V(0), V(size));
    V span = kit::random_point(random, V(-size / 4), V(size / 4));
    if (id % 4 == 3) span[static_cast<int>(random.below(V::length()))] = Scalar<V>(0.01);
    shapes.push_back(id % 4 == 1 ? Shape<V>::ball(place, std::abs(span.x) / 3, id)
                                 : Shape<V>::box(place, place + span, id));
    if constexpr (dimensions<V> == 2) {
      if (id % 4 == 2) shapes.back() = Shape<V>::segment(place, place + span, id);
    }
  }
  return shapes;
}

/// Every field of a config or a state, for comparing. A long double holds each exactly enough.
template <class Object>
std::vector<long double> snapshot(const Object& object) {
  std::vector<long double> values;
  for_each_field(object, [&](const FieldPath&, auto value, Range) {
    values.push_back(static_cast<long double>(value));
  });
  return values;
}

/// A world with `raycast` alone, which counts what it is asked.
template <Vector V>
struct TestWorld {
  StaticWorld<V> fixed;
  mutable std::array<int, 4> counts{};
  mutable int bad_rays = 0;

  TestWorld() = default;
  explicit TestWorld(const std::vector<Shape<V>>& shapes) : fixed(shapes) {}

  void build(const std::vector<Shape<V>>& shapes) { fixed = StaticWorld<V>(shapes); }

  [[nodiscard]] std::optional<Hit<V>> raycast(const Ray<V>& ray) const {
    ++counts[static_cast<std::size_t>(ray.purpose)];
    bad_rays += is_castable(ray) ? 0 : 1;
    return is_castable(ray) ? fixed.raycast(ray) : std::nullopt;
  }

  [[nodiscard]] int rays(Purpose purpose) const {
    return counts[static_cast<std::size_t>(purpose)];
  }
  [[nodiscard]] int rays() const { return counts[0] + counts[1] + counts[2] + counts[3]; }
};

/// Gives every ray the same answer.
template <Vector V>
struct ConstantWorld {
  std::optional<Hit<V>> hit;

  [[nodiscard]] std::optional<Hit<V>> raycast(const Ray<V>& /*ray*/) const { return hit; }
};

}  // namespace test
