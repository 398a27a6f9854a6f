#pragma once

#include <cstdint>
#include <string>

namespace thigmo {

/// The parts of the world contract that `check_world` tries.
enum class WorldRule : std::uint8_t {
  shapes,        ///< A ray hits the shapes in its way, and nothing else.
  distance,      ///< A hit is in metres from the origin.
  nearest,       ///< Of several hits, the nearest is returned.
  length,        ///< Nothing beyond the ray's length is hit.
  ignore,        ///< A ray passes through both its ignored ids, and hits what is behind them.
  purpose,       ///< A ray passes through a shape that does not stop its purpose.
  sensor,        ///< No ray hits a sensor.
  start_inside,  ///< A ray that starts in a shape misses it, or hits it at 0.
  id,            ///< A hit's id is its shape's, or `no_id`.
  normal,        ///< A hit's normal is the surface's, of unit length, or zero.
  any_hit,       ///< `any_hit` agrees with `raycast`.
  fan,           ///< `raycast_fan` agrees with `raycast`.
  clearance,     ///< `clearance` is the distance to the nearest shape.
  sweep,         ///< `sweep_hits` tells whether a moving ball touches a shape.
};

/// One way in which a world breaks the contract.
struct WorldFault {
  WorldRule rule = WorldRule::shapes;  ///< For a test to tell faults apart by.
  std::string message = {};            ///< The rule, and the first query that broke it.
};

}  // namespace thigmo
