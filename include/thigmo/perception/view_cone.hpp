#pragma once

#include <concepts>
#include <thigmo/core/body.hpp>
#include <thigmo/core/detail/trigonometry.hpp>
#include <thigmo/core/fields.hpp>

namespace thigmo {

/// The shape of a field of view. `range` is how far it reaches, in metres.
template <class Cone, class V>
concept ConePolicy = requires(const Cone& cone, const Eye<V>& eye, const V& point,
                              bool already_seen) {
  { cone.range } -> std::convertible_to<Scalar<V>>;
  { cone.contains(eye, point, already_seen) } -> std::same_as<bool>;
};

/// Where an eye can see if nothing is in the way. It costs no ray.
template <Vector V>
struct ViewCone {
  using Real = Scalar<V>;

  Real range = 15;  ///< m that it can see. [> 0]
  /// rad from one edge of its view to the other. [0, 2 pi]
  Real full_angle = degrees(Real(120));
  /// rad; 3D only. At 0 the cone is round. Otherwise this limits elevation, and `full_angle`
  /// bearing. [0, pi]
  Real full_vertical_angle = 0;
  Real close_range = 0;  ///< m within which it senses all round. [>= 0]
  /// The share by which both ranges grow for what it already sees. [0, 1]
  Real range_hysteresis = Real(0.05);
  /// rad by which each edge widens likewise. [0, pi]
  Real half_angle_hysteresis = degrees(Real(2));

  /// The eye's vectors must be unit. `already_seen` turns the hysteresis on.
  [[nodiscard]] THIGMO_INLINE bool contains(const Eye<V>& eye, const V& point,
                                            bool already_seen = false) const {
    const V offset = point - eye.position;
    const Real distance_squared = math::length_squared(offset);
    const Real stretch = already_seen ? 1 + range_hysteresis : 1;
    if (!(distance_squared <= math::squared(range * stretch))) return false;
    if (distance_squared <= math::squared(close_range * stretch)) return true;
    const Real widening = already_seen ? half_angle_hysteresis : 0;
    if constexpr (dimensions<V> == 3) {
      if (full_vertical_angle > 0) return in_window(eye.facing, eye.up, offset, widening);
    }
    const Real distance = math::root(distance_squared);
    return within(math::length_squared(offset - eye.facing * distance), distance,
                  full_angle / 2 + widening);
  }

  static void fields(auto& self, auto&& visit) {
    visit("range", self.range, ranges::in_metres(ranges::positive));
    visit("full_angle", self.full_angle, ranges::full_angle);
    if constexpr (dimensions<V> == 3)
      visit("full_vertical_angle", self.full_vertical_angle, ranges::half_angle);
    visit("close_range", self.close_range, ranges::in_metres(ranges::not_negative));
    visit("range_hysteresis", self.range_hysteresis, ranges::share);
    visit("half_angle_hysteresis", self.half_angle_hysteresis, ranges::half_angle);
  }

 private:
  /// Whether a chord of a circle spans at most `half_angle`. Comparing cosines instead would lose
  /// narrow cones to rounding.
  THIGMO_INLINE static bool within(Real chord_squared, Real radius, Real half_angle) {
    return half_angle >= pi<Real> ||
           chord_squared <= math::squared(2 * radius * detail::sine(half_angle / 2));
  }

  /// The same for the bearing of a point that lies so far ahead and aside.
  static bool bears_within(Real ahead, Real aside, Real half_angle) {
    const Real distance = math::root(ahead * ahead + aside * aside);
    return within(math::squared(ahead - distance) + aside * aside, distance, half_angle);
  }

  [[nodiscard]] bool in_window(V facing, V up, V offset, Real widening) const {
    const V side = math::perpendicular(facing, up);
    const Real ahead = dot(offset, facing);
    const Real aside = math::magnitude(dot(offset, side));
    const Real above = math::length_of(math::across(offset - facing * ahead, side));
    return bears_within(ahead, aside, full_angle / 2 + widening) &&
           bears_within(math::root(ahead * ahead + aside * aside), above,
                        full_vertical_angle / 2 + widening);
  }
};

}  // namespace thigmo
