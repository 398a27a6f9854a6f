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

/// For an angle from -pi/2 to pi/2, as one number or in lanes.
template <class Number>
THIGMO_INLINE Number sine(Number x) {
  // A least-squares fit, paired up so that the terms do not wait for each other.
  const Number x2 = x * x;
  const Number x4 = x2 * x2;
  const Number low = Number(-0.166666567F) + x2 * Number(0.00833301033F);
  const Number high = Number(-0.00019806202F) + x2 * Number(2.59927819e-06F);
  return x + x * x2 * (low + x4 * high);
}

/// For an angle from -pi to pi, likewise.
template <class Number>
THIGMO_INLINE CosSin<Number> cos_sin(Number angle) {
  const Number s = sine(angle * Number(0.5F));
  const Number c = sine((Number(pi<float>) - magnitude(angle)) * Number(0.5F));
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

/// 1 in the first half turn, -1 in the second.
template <class Real>
Real sign_of(Phase phase) {
  return static_cast<Real>(1 - 2 * static_cast<int>(phase >> 31U));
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
    return side * sign_of<Scalar<V>>(phase);
  } else {
    const auto turn = cos_sin(radians_of<Scalar<V>>(phase));
    return side * turn.cos + cross(axis, side) * turn.sin;
  }
}

/// Turns the unit vector `from` the short way towards the unit vector `to`, by the angle that
/// `step` picks given the angle between them. An about-turn is made around `up`.
template <Vector V, class Step>
THIGMO_RARE V turned(V from, V to, V up, Step step) {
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
  if (length_squared(to - from) <= squared(sure_chord)) return unpacked(to);
  return unpacked(turned(from, to, up, [limit](Scalar<V>) { return limit; }));
}

}  // namespace thigmo::detail
