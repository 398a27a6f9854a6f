#include <thigmo/thigmo.hpp>

// Always passes on the same side, as traffic does.
struct KeepRight {
  float room = 1;  // m; a policy's members are its config

  struct State {};

  thigmo::Course2 steer(State&, const thigmo::Mover2& mover, const thigmo::Obstacles2& obstacles,
                        thigmo::Course2 course) const {
    const glm::vec2 offset = obstacles.nearest(mover.position) - mover.position;
    if (glm::dot(offset, course.heading) > 0 && glm::length(offset) < room)
      course.heading = glm::normalize(glm::vec2(offset.y, -offset.x));
    return course;
  }

  static void fields(auto& self, auto&& visit) { visit("room", self.room, thigmo::ranges::positive); }
};

struct MyPolicies : thigmo::DronePolicies<glm::vec2> {
  using Dodge = KeepRight;
};

const thigmo::BasicDrone<glm::vec2, MyPolicies> drone({.dodge = {.room = 0.8F}});
