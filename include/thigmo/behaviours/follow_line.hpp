#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/behaviours/detail/common.hpp>

namespace thigmo {

/// Follows a polyline without stopping at its corners. It joins at the nearest point, and then only
/// moves on, so the line may cross or retrace itself.
template <Vector V>
struct FollowLine {
  using Real = Scalar<V>;

  Real look_ahead = 1;  ///< m to the point that it heads for. More rounds the corners more. [> 0]
  Real width = 0;       ///< m to each side within which it keeps its lane. [>= 0]
  bool loops = false;   ///< Whether the last point leads to the first. If not, it stops there.

  /// Reset it with `= {}` for another line.
  struct State {
    std::uint32_t leg = 0;    ///< The index of the point that the leg starts at.
    Real along = 0;           ///< m along that leg to the point that it heads for.
    bool has_joined = false;  ///< False until it has picked the nearest leg.

    static void fields(auto& self, auto&& visit) {
      visit("leg", self.leg);
      visit("along", self.along, ranges::in_metres(ranges::elapsed));
      visit("has_joined", self.has_joined);
    }
  };

  /// Bad points are skipped. Nothing for an empty line.
  Intent<V> steer(State& state, const Situation<V>& now, Items<V> points) const {
    const Screened<V> line(points);
    if (line.empty() || !detail::can_steer(now)) return {};
    if (line.size() == 1) return Intent<V>::go_to(line[0]);
    const Mover<V>& mover = now.mover;
    const std::size_t legs = line.size() - (loops ? 0 : 1);
    if (!state.has_joined || state.leg >= legs) state = {nearest_leg(mover, line, legs), 0, true};
    // The point moves on without a body that something keeps from it.
    if (now.progress == Progress::stuck) state.along += mover.top_speed * detail::elapsed(now.dt);

    for (std::size_t passed = 0; passed <= legs; ++passed) {
      const V from = detail::offset_to(mover, line[state.leg]);
      const V& end = line[(state.leg + 1) % line.size()];
      const auto leg = math::polar(detail::offset_to(mover, end) - from);
      const V aside = math::across(from, leg.direction);
      const V lane = math::limited(aside, width);
      const Real lead_squared = look_ahead * look_ahead - math::length_squared(aside - lane);
      state.along = math::larger(
          state.along, math::root(math::larger(lead_squared, 0)) - dot(from, leg.direction));
      if (state.along < leg.length) {
        const auto way = math::polar(from - lane + leg.direction * state.along, leg.direction);
        return Intent<V>::steer({way.direction, mover.top_speed, way.length + look_ahead});
      }
      if (!loops && state.leg + 1 == legs) return Intent<V>::go_to(end);
      state = {static_cast<std::uint32_t>((state.leg + 1) % legs), 0, true};
    }
    return Intent<V>::go_to(line[0]);  // the whole loop is within reach
  }

  static void fields(auto& self, auto&& visit) {
    visit("look_ahead", self.look_ahead, ranges::in_metres(ranges::positive));
    visit("width", self.width, ranges::in_metres(ranges::not_negative));
    visit("loops", self.loops);
  }

 private:
  static std::uint32_t nearest_leg(const Mover<V>& mover, const Screened<V>& line,
                                   std::size_t legs) {
    std::size_t best = 0;
    Real least = 0;
    for (std::size_t leg = 0; leg < legs; ++leg) {
      const Real gap = math::length_of(
          math::nearest_on_segment(line[leg], line[(leg + 1) % line.size()], mover.position) -
          mover.position);
      // Of legs that are about as near, the first.
      if (leg > 0 && gap + mover.radius >= least) continue;
      best = leg;
      least = gap;
    }
    return static_cast<std::uint32_t>(best);
  }
};

using FollowLine2 = FollowLine<glm::vec2>;
using FollowLine3 = FollowLine<glm::vec3>;

}  // namespace thigmo
