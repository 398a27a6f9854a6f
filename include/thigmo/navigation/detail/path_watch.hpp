#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/core/bounds.hpp>
#include <thigmo/navigation/navigator_ref.hpp>
#include <thigmo/navigation/path_state.hpp>
#include <utility>

namespace thigmo::detail {

/// Tells whether the world has changed in a way that bears on a path. A navigator's log only says
/// where to look, if the navigator can measure a leg. So a log that has too much in it, after a
/// rollback or a load, changes nothing that the agent does.
template <Vector V>
struct PathWatch {
  using Real = Scalar<V>;
  using State = PathState<V>;

  State& state;
  const NavigatorRef<V>& navigator;
  Real radius;
  Ignored ignore;

  /// Notes how things stand along a new path.
  void begin() const {
    state.tolls = {};
    for_each_line([&](std::size_t line, const V& from, const V& to, bool /*is_leg*/) {
      state.tolls[line] = measure(from, to);
    });
  }

  /// Whether the navigator measured this path.
  [[nodiscard]] bool is_measured() const {
    return state.count > 0 ? state.tolls[state.next] != 0
                           : measure(state.planned_start, state.planned_start) != 0;
  }

  /// Sets the state's `is_stale` and `may_be_open` by what has changed since it last looked.
  void catch_up_with_changes(const V& position) const {
    const std::uint32_t revision = navigator.revision();
    const bool is_loaded = !std::exchange(state.trusts_revision, true);
    const bool checks_all = is_loaded && is_measured();
    // A new navigator may have reached the old one's count, and a dead end is never left by chance.
    state.may_be_open |= (checks_all || (is_loaded && state.revision != 0)) && state.falls_short();
    if (state.revision == revision && !checks_all) return;
    state.is_stale = state.is_stale || is_crossed(position, checks_all);
    if (!state.may_be_open && state.falls_short()) {
      state.may_be_open = navigator.reopened_since(state.revision, position, state.planned_goal);
    }
    state.revision = revision;
  }

  /// Whether a path that fell short would now reach its goal, or get nearer with no detour. A
  /// navigator need not report a change that only opens a detour to another dead end.
  [[nodiscard]] bool could_get_nearer() const {
    const V& end = state.count > 0 ? state.corners[state.count - 1U] : state.planned_start;
    const Bounds<V> between = Bounds<V>::around(end, state.planned_goal).grown(2 * radius);
    V reached = end;
    bool is_direct = true;
    // A path comes in parts, one for each link on it, and only the last says where it ends.
    for (int part = 0; part < 8; ++part) {
      std::array<V, 32> corners{};
      const PathResult fresh =
          navigator.find_path({reached, state.planned_goal, radius, ignore}, corners);
      if (fresh.status == PathStatus::complete || fresh.status == PathStatus::pending) return true;
      const std::size_t count = fresh.status == PathStatus::no_path ? 0 : fresh.count;
      for (const V& corner : std::span(corners).first(smaller(count, corners.size()))) {
        is_direct &= between.nearest(corner) == corner;
        reached = corner;
      }
      if (fresh.status != PathStatus::truncated) {
        return is_direct && length_of(reached - state.planned_goal) <
                                length_of(end - state.planned_goal) - radius;
      }
    }
    return true;
  }

 private:
  /// Whether a change since the state's `revision` has shut a leg, or opened a way past a corner.
  [[nodiscard]] bool is_crossed(const V& position, bool checks_all) const {
    bool has_changed = false;
    for_each_line([&](std::size_t line, const V& from, const V& to, bool is_leg) {
      if (has_changed) return;
      if (state.tolls[line] != 0) {
        has_changed = (checks_all || navigator.changed_since(state.revision, from, to)) &&
                      measure(from, to) != state.tolls[line];
      } else if (is_leg) {
        has_changed =
            navigator.changed_since(state.revision, line == state.next ? position : from, to);
      }
    });
    return has_changed;
  }

  /// Visits each leg that is left, and the short cut past each corner.
  void for_each_line(const auto& visit) const {
    for (std::size_t i = state.next; i < state.count; ++i) {
      const V& from = i > 0 ? state.corners[i - 1] : state.planned_start;
      visit(i, from, state.corners[i], true);
      if (i + 1 < state.count) visit(State::window + i, from, state.corners[i + 1], false);
    }
  }

  /// A line's toll, boiled down to a byte that is 0 only if the navigator cannot say.
  [[nodiscard]] std::uint8_t measure(const V& from, const V& to) const {
    const auto toll = navigator.extra_cost({from, to, radius, ignore});
    if (!toll) return 0;
    const Real steps = 4 * *toll / radius;
    return steps >= 0 && steps < Real(1e6)
               ? static_cast<std::uint8_t>(1 + static_cast<std::uint32_t>(steps + Real(0.5)) % 254)
               : std::uint8_t{255};
  }
};

}  // namespace thigmo::detail
