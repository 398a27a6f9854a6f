#pragma once

#include <cstdint>

namespace thigmo {

/// How a planner's latest search ended.
enum class SearchEnd : std::uint8_t {
  found,
  walled_off,    ///< Everything that can be reached from one end was searched.
  effort_limit,  ///< `most_expansions` ran out.
  memory_limit,  ///< This one search filled the planner's memory.
  no_room,       ///< The body fits nowhere near the start.
  too_wide,      ///< The body's radius is above the planner's.
  bad_request,   ///< A point is non-finite or too far out, or the config is invalid.
};

}  // namespace thigmo
