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
  bad_request,   ///< A point is bad or too far out, the body too wide, or the config invalid.
};

}  // namespace thigmo
