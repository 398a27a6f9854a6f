#pragma once

#include <cstdint>

namespace thigmo {

/// How a planner's latest search ended.
enum class SearchEnd : std::uint8_t {
  found,         ///< It got to the goal, or as near it as the body fits.
  walled_off,    ///< Everything that can be reached from one end was searched.
  effort_limit,  ///< `most_expansions` ran out, so the path is `truncated`.
  memory_limit,  ///< This one search filled its memory, so the path is `truncated`.
  no_room,       ///< The body fits nowhere near the start.
  too_wide,      ///< The body's radius is above the planner's `radius` and `widest_radius`.
  bad_request,   ///< A point is non-finite or too far out, or the config is invalid.
};

}  // namespace thigmo
