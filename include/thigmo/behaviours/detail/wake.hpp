#pragma once

#include <array>
#include <cstddef>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/math.hpp>

namespace thigmo::detail {

/// The way that a leader came: a line from where it is now, back through points that it dropped.
template <Vector V, std::size_t Count>
struct Wake {
  using Real = Scalar<V>;

  std::array<V, Count> points{};  ///< The first is the leader.

  /// A point of the line.
  struct Spot {
    V place;
    V forward;  ///< Unit, or zero.
  };

  /// Where a body is, by the nearest point of the line.
  struct Nearest {
    Real behind;  ///< m along the line from the leader.
    Real aside;   ///< m off it.
  };

  /// As if the leader had come straight, in steps of `step`.
  void reset(const V& leader, const V& step) {
    for (std::size_t i = 0; i < Count; ++i) points[i] = leader - step * static_cast<Real>(i);
  }

  /// Drops a point every `step` metres.
  void extend(const V& leader, Real step) {
    points[0] = leader;
    if (length_squared(leader - points[1]) < step * step) return;
    for (std::size_t i = Count - 1; i > 0; --i) points[i] = points[i - 1];
  }

  /// `behind` metres back from the leader, or the end of the line.
  [[nodiscard]] Spot at(Real behind) const {
    for (std::size_t i = 1; i < Count; ++i) {
      const auto leg = polar(points[i - 1] - points[i], V(0));
      if (behind < leg.length) return {points[i - 1] - leg.direction * behind, leg.direction};
      behind -= leg.length;
    }
    return {points.back(), V(0)};
  }

  [[nodiscard]] Nearest nearest(const V& place) const {
    Nearest best{0, length_of(place - points[0])};
    Real behind = 0;
    for (std::size_t i = 1; i < Count; ++i) {
      const V point = nearest_on_segment(points[i - 1], points[i], place);
      const Real aside = length_of(place - point);
      if (aside < best.aside) best = {behind + length_of(point - points[i - 1]), aside};
      behind += length_of(points[i] - points[i - 1]);
    }
    return best;
  }

  static void fields(auto& self, auto&& visit) { visit("points", self.points, ranges::place); }
};

}  // namespace thigmo::detail
