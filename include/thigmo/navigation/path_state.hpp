#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <thigmo/navigation/navigator.hpp>
#include <thigmo/steering/stall.hpp>

namespace thigmo {

/// What a path follower holds of its path. `restart` it, or reset it with `= {}`, to start for a
/// new goal.
template <Vector V>
struct PathState {
  using Real = Scalar<V>;
  static constexpr std::uint8_t window = 4;  ///< The most corners held.

  typename StallDetector<V>::State stall = {};  ///< On the way to the next corner.
  bool wants_plan = true;                       ///< Whether it asks the navigator on the next tick.
  PathStatus status = PathStatus::pending;      ///< Of the path that it holds.
  std::uint8_t count = 0;                       ///< The corners held.
  std::uint8_t next = 0;                        ///< The one that it heads for.
  std::array<V, window> corners = {V(0), V(0), V(0), V(0)};  ///< The first `count` are in use.
  V leg_start = V(0);                                        ///< Where the leg to `next` began.
  V planned_goal = V(0);                                     ///< Where the goal was when it asked.
  Real since_plan = 0;                                       ///< s.
  std::uint32_t revision = 0;  ///< The navigator's, when the path was last known good.
  std::uint32_t ticket = 0;    ///< Of a pending search, or 0.
  bool is_on_link = false;     ///< Whether it waits to be brought to the corner after `next`.
  bool is_sound = false;       ///< Whether only the goal has changed since the path was planned.
  bool is_stale = false;       ///< Internal: a change calls for a new plan.
  bool may_be_open = false;    ///< Internal: a change may help a path that fell short.
  /// Internal: whether `revision` is of today's navigator. It is not saved, since a new navigator
  /// counts its changes afresh.
  bool trusts_revision = false;
  /// Internal: the extra cost of each leg, and of cutting each corner, when planned; 0 if unknown.
  std::array<std::uint8_t, 2 * window - 1> tolls = {};
  V planned_start = V(0);  ///< Where the body was when it got the path.

  /// Drops the path. A link that is being performed is finished first.
  THIGMO_INLINE void restart() {
    if (is_on_link) {
      wants_plan = true;
      is_sound = false;
    } else {
      *this = {};
    }
  }

  /// Internal: keeps the path to go on with, until there is one for a goal that has moved a little.
  void redirect() {
    wants_plan = is_stale = true;
    is_sound = false;
    status = count > 0 ? PathStatus::truncated : PathStatus::pending;
  }

  /// Whether it has asked a navigator for a path.
  [[nodiscard]] bool has_begun() const {
    return since_plan > 0 || ticket != 0 || status != PathStatus::pending;
  }
  /// Whether the navigator found no way to the goal itself.
  [[nodiscard]] bool falls_short() const {
    return status == PathStatus::partial || status == PathStatus::no_path;
  }
  /// Whether the corner that it heads for ends a complete path.
  [[nodiscard]] bool is_on_last_leg() const {
    return status == PathStatus::complete && next + 1 >= count;
  }

  static void fields(auto& self, auto&& visit) {
    visit("stall", self.stall);
    visit("wants_plan", self.wants_plan);
    visit("status", self.status, ranges::up_to(PathStatus::pending));
    visit("count", self.count, ranges::up_to(window));
    visit("next", self.next, ranges::up_to(window - 1));
    visit("corners", self.corners, ranges::place);
    visit("leg_start", self.leg_start, ranges::place);
    visit("planned_goal", self.planned_goal, ranges::place);
    visit("since_plan", self.since_plan, ranges::elapsed);
    visit("revision", self.revision);
    visit("ticket", self.ticket);
    visit("is_on_link", self.is_on_link);
    visit("is_sound", self.is_sound);
    visit("is_stale", self.is_stale);
    visit("may_be_open", self.may_be_open);
    visit("tolls", self.tolls);
    visit("planned_start", self.planned_start, ranges::place);
  }
};

namespace detail {

/// The two ends of the link that a body waits at, if it does.
template <Vector V>
[[nodiscard]] THIGMO_INLINE std::optional<std::array<V, 2>> ends_of_link(const PathState<V>& path) {
  if (!path.is_on_link || path.next + 1 >= path.count) return std::nullopt;
  return std::array{path.corners[path.next], path.corners[path.next + 1U]};
}

}  // namespace detail
}  // namespace thigmo
