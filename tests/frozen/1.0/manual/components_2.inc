// NOLINTBEGIN
#include <thigmo/thigmo.hpp>

struct Pet {
  thigmo::RotatingProbe<glm::vec2> probe;
  thigmo::KeepDistance<glm::vec2> heel{.hold_distance = 1};
  thigmo::PerpendicularDodge<glm::vec2> dodge;
  thigmo::Motor<glm::vec2> motor;
  decltype(probe)::State sensed;
  decltype(dodge)::State dodging;

  glm::vec2 velocity(const thigmo::Mover2& mover, glm::vec2 owner, const auto& world) {
    probe.sense(sensed, mover, world);
    const auto course = dodge.steer(dodging, mover, sensed.obstacles, heel.seek(mover, owner));
    return motor.drive(mover, sensed.obstacles, course);
  }
};
// NOLINTEND
