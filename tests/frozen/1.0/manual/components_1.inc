// NOLINTBEGIN
#include <thigmo/thigmo.hpp>

struct Camera {
  thigmo::LineOfSight<glm::vec2> sight{.cone = {.range = 12, .full_angle = thigmo::degrees(50.0F)}};
  thigmo::Detection<> detection;
  thigmo::Detection<>::State awareness;
  thigmo::Eye2 eye;

  bool raises_alarm(const thigmo::Target2& intruder, float dt, const auto& world) {
    const auto seen = sight.look(eye, intruder, world, awareness.is_watching);
    return detection.update(awareness, seen.glimpse, dt).alerted;
  }
};
// NOLINTEND
