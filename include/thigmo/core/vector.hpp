#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace thigmo {

namespace detail {
template <class V>
inline constexpr std::size_t dimensions_of = 0;
template <glm::length_t L, std::floating_point Real, glm::qualifier Q>
inline constexpr std::size_t dimensions_of<glm::vec<L, Real, Q>> = L;

template <class V, glm::length_t L>
struct Resized;
template <glm::length_t From, class Real, glm::qualifier Q, glm::length_t To>
struct Resized<glm::vec<From, Real, Q>, To> {
  using Type = glm::vec<To, Real, Q>;
};

}  // namespace detail

/// A GLM vector of two or three floats or doubles, with any qualifier.
template <class V>
concept Vector = detail::dimensions_of<V>
== 2 || detail::dimensions_of<V> == 3;

/// A vector's `float` or `double`.
template <Vector V>
using Scalar = typename V::value_type;

/// 2 or 3.
template <Vector V>
inline constexpr std::size_t dimensions = detail::dimensions_of<V>;

/// Names the axis that points up in a 3D world.
enum class Axis : std::uint8_t {
  x,  ///< A vector's first number.
  y,  ///< Its second: up by default.
  z,  ///< Its third.
};

/// The unit vector along `axis`; zero for z in 2D.
template <Vector V>
[[nodiscard]] V unit_along(Axis axis) {
  const Scalar<V> x = axis == Axis::x ? 1 : 0;
  const Scalar<V> y = axis == Axis::y ? 1 : 0;
  if constexpr (dimensions<V> == 2) {
    return V(x, y);
  } else {
    return V(x, y, 1 - x - y);
  }
}

}  // namespace thigmo
