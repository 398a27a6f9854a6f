#pragma once

#include <cstdint>
#include <thigmo/core/angle.hpp>
#include <thigmo/core/detail/math.hpp>

// The C library's trigonometry differs between platforms. These use only + - * / and square
// roots, whose bits IEEE 754 fixes. They are good to about 1e-7 radians, for doubles too.
namespace thigmo::detail {

template <class Number>
struct CosSin {
  Number cos, sin;
};

/// For an angle from -pi to pi, as one number or in lanes.
template <class Number>
THIGMO_INLINE CosSin<Number> cos_sin(Number angle) {
  // Taylor series of the half angle, paired up so that the terms do not wait for each other.
  const Number x = angle * Number(0.5F);
  const Number x2 = x * x;
  const Number x4 = x2 * x2;
  const Number x8 = x4 * x4;
  const auto pair = [&](float even, float odd) {
    return Number(1) / Number(even) - x2 * (Number(1) / Number(odd));
  };
  const Number s = x * (pair(1, 6) + x4 * pair(120, 5040) + x8 * pair(362880, 39916800.0F));
  const Number c = pair(1, 2) + x4 * pair(24, 720) +
                   x8 * (pair(40320, 3628800) + x4 * (Number(1) / Number(479001600.0F)));
  return {c * c - s * s, (c + c) * s};
}

/// The angle from 0 to pi of the point (x, y), with y at least 0.
template <class Real>
Real angle_of(Real x, Real y) {
  // Three halvings leave at most pi/16 once the left half plane is mirrored.
  Real run = magnitude(x);
  for (int halving = 0; halving < 3; ++halving) run += root(run * run + y * y);
  if (run <= 0) return 0;
  const Real t = y / run;
  const Real t2 = t * t;
  const Real angle =
      8 * t * (1 - t2 * (Real(1) / 3 - t2 * (Real(1) / 5 - t2 * (Real(1) / 7 - t2 / 9))));
  return x < 0 ? pi<Real> - angle : angle;
}

/// Phases are fractions of a turn in 32 bits: they wrap exactly, however long the game runs.
using Phase = std::uint32_t;
inline constexpr Phase golden_phase = 0x9E3779B9U;

/// From 0 to 1.
template <class Real>
Real share_of(Phase phase) {
  return static_cast<Real>(static_cast<std::int32_t>(phase >> 8U)) * Real(0x1p-24);
}

/// From -pi to pi.
template <class Real>
Real radians_of(Phase phase) {
  return static_cast<Real>(static_cast<std::int32_t>(phase)) * (pi<Real> * Real(0x1p-31));
}

/// A unit vector at right angles to the unit vector `axis`, `phase` of the way round it.
/// In 2D there are only two.
template <Vector V>
THIGMO_INLINE V around(const V& axis, Phase phase) {
  const V side = perpendicular(axis);
  if constexpr (dimensions<V> == 2) {
    return side * (1 - 2 * static_cast<Scalar<V>>(phase >> 31U));
  } else {
    const auto turn = cos_sin(radians_of<Scalar<V>>(phase));
    return side * turn.cos + cross(axis, side) * turn.sin;
  }
}

/// Turns the unit vector `from` the short way towards the unit vector `to`, by the angle that
/// `step` picks given the angle between them. An about-turn is made around `up`.
template <Vector V, class Step>
V turned(const V& from, const V& to, const V& up, Step step) {
  const Scalar<V> cos = dot(from, to);
  const V lateral = to - from * cos;
  const Scalar<V> sin = length_of(lateral);
  const Scalar<V> angle = angle_of(cos, sin);
  const Scalar<V> taken = step(angle);
  if (taken >= angle) return to;
  const V side =
      sin > Scalar<V>(1e-4) || cos > 0 ? polar(lateral).direction : perpendicular(from, up);
  const auto turn = cos_sin(taken);
  return polar(from * turn.cos + side * turn.sin, to).direction;
}

/// Turns by at most `limit` radians.
template <Vector V>
THIGMO_INLINE V turned_at_most(const V& from, const V& to, const V& up, Scalar<V> limit) {
  // The arc is within 1 % of the chord up to half a radian.
  const Scalar<V> sure_chord = smaller(limit, Scalar<V>(0.5)) * Scalar<V>(0.98);
  if (length_squared(to - from) <= squared(sure_chord)) return to;
  return turned(from, to, up, [limit](Scalar<V>) { return limit; });
}

}  // namespace thigmo::detail
