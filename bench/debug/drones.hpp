#pragma once

#include "../crowd.hpp"

namespace bench {

/// Default drones in the city, few enough for a debug build.
struct DebugDrones {
  kit::City<glm::vec2> city;
  Travellers<thigmo::Drone2D, thigmo::StaticWorld2> drones{city.world, city, usual_crowd / 10};
};

/// One round of those, in an optimised library that shares no other symbol with its caller.
[[gnu::visibility("default")]] double optimised_seconds_per_tick();

}  // namespace bench
