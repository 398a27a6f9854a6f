#pragma once

#include <initializer_list>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/fields.hpp>

namespace thigmo {

/// An axis-aligned box.
template <Vector V>
struct Bounds {
  V lower = V(0);  ///< m; the corner that is least on every axis.
  V upper = V(0);  ///< m; the opposite corner.

  /// The smallest box that holds both points.
  [[nodiscard]] static Bounds around(const V& a, const V& b) { return Bounds{a, a}.with({b, b}); }

  /// The smallest box that holds this one and `other`.
  [[nodiscard]] THIGMO_INLINE Bounds with(const Bounds& other) const {
    Bounds both = *this;
    both.lower.x = math::smaller(lower.x, other.lower.x);
    both.upper.x = math::larger(upper.x, other.upper.x);
    both.lower.y = math::smaller(lower.y, other.lower.y);
    both.upper.y = math::larger(upper.y, other.upper.y);
    if constexpr (dimensions<V> == 3) {
      both.lower.z = math::smaller(lower.z, other.lower.z);
      both.upper.z = math::larger(upper.z, other.upper.z);
    }
    return both;
  }

  /// With every face moved out by `margin` metres.
  [[nodiscard]] Bounds grown(Scalar<V> margin) const { return {lower - margin, upper + margin}; }

  /// The point of the box that is nearest `point`.
  [[nodiscard]] V nearest(V point) const {
    detail::for_each_axis<V>(
        [&](auto axis) { point[axis] = math::clamped(point[axis], lower[axis], upper[axis]); });
    return point;
  }

  /// The least distance from the box to the segment between two points; 0 if they meet.
  [[nodiscard]] Scalar<V> distance_to(const V& from, const V& to) const {
    // Along the segment, the slope of the squared distance rises, and is linear between the points
    // where the segment crosses a face's plane. Find the piece on which it passes zero.
    using Real = Scalar<V>;
    const V span = to - from;
    const auto gap_at = [&](Real t) { return from + span * t - nearest(from + span * t); };
    Real before = 0;
    Real after = 1;
    detail::for_each_axis<V>([&](auto axis) {
      if (span[axis] == 0) return;
      for (const Real plane : {lower[axis], upper[axis]}) {
        const Real t = (plane - from[axis]) / span[axis];
        if (t > before && t < after) (dot(gap_at(t), span) < 0 ? before : after) = t;
      }
    });
    const Real falling = math::larger(-dot(gap_at(before), span), 0);
    const Real rising = math::larger(dot(gap_at(after), span), 0);
    const Real share = falling > 0 ? falling / (falling + rising) : 0;
    return math::length_of(gap_at(before + (after - before) * share));
  }

  static void fields(auto& self, auto&& visit) {
    visit("lower", self.lower, ranges::place);
    visit("upper", self.upper, ranges::place);
  }
};

using Bounds2 = Bounds<glm::vec2>;
using Bounds3 = Bounds<glm::vec3>;

}  // namespace thigmo
