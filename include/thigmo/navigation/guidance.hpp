#pragma once

#include <cstdint>
#include <thigmo/steering/mover.hpp>

// What a path follower is asked, and what it answers.
namespace thigmo {

/// Where a `PathFollower` is to lead a body, and how.
template <Vector V>
struct Goal {
  V position = V(0);              ///< It may move from tick to tick.
  Scalar<V> speed = 1;            ///< m/s to travel at.
  Id id = no_id;                  ///< A body at the goal, which is no obstacle to the path.
  bool keeps_replanning = false;  ///< At every interval, even if nothing seems to have changed.
  Scalar<V> stand_off = 0;        ///< m short of it at which to stop.
  V velocity = V(0);              ///< m/s; of a goal to keep up with.
  /// m from which a corner counts as passed, if above a quarter radius.
  Scalar<V> corner_reach = 0;
};

/// How a journey is going. From `arrived` on, it is over.
enum class Progress : std::uint8_t {
  under_way,    ///< Nothing holds it up.
  waiting,      ///< For a pending search, or for the game to perform a link.
  stuck,        ///< No nearer its next corner lately. It keeps trying.
  arrived,      ///< At the goal or its stand-off, or as near as a wall there lets it get.
  unreachable,  ///< It is as near as the navigator can bring it.
  timed_out,    ///< Stuck for longer than the timeout.
};

namespace detail {
THIGMO_TINY bool has_ended(Progress progress) { return progress >= Progress::arrived; }
THIGMO_TINY bool is_stuck(Progress progress) {
  return progress == Progress::stuck || progress > Progress::arrived;
}
}  // namespace detail

/// A `PathFollower`'s answer for one tick.
template <Vector V>
struct Guidance {
  Course<V> course;  ///< To the next corner; pass it on to a dodge and a motor.
  Progress progress = Progress::under_way;  ///< As of this tick.

  /// Whether the journey is over, for better or worse.
  [[nodiscard]] bool has_ended() const { return detail::has_ended(progress); }
  /// Whether it is getting no nearer, for now or for good.
  [[nodiscard]] bool is_stuck() const { return detail::is_stuck(progress); }
};

}  // namespace thigmo
