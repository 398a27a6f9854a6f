// A guard in a game that is seen from the side. Thigmo's 2D agents look down on their world, so the
// game keeps the vertical velocity and the facing, and hides the ground from the whiskers.
#include <kit/engines/box2d.hpp>

#include "stairs.hpp"

struct SideOn : thigmo::Box2DRules {
  [[nodiscard]] bool stops(const auto& /*shape*/, thigmo::Purpose purpose) const {
    return purpose != thigmo::Purpose::avoid;  // this level is all ground
  }
};

int main() {
  kit::Box2DPhysics physics(stairs::gravity);
  stairs::build(physics);
  const auto route = stairs::route<glm::vec2>();
  const auto capsule = physics.add_capsule(route.back(), kit::Motion::dynamic);
  kit::Box2DPhysics::set_friction(capsule, stairs::friction);

  const thigmo::BasicBox2DWorld<SideOn> world(physics.engine());
  // The guard is told its own last command, so that friction and steps cannot wear its pace down.
  thigmo::Guard2D::Command last;
  const auto read = [&] {
    thigmo::Body2 body = world.read(capsule);
    body.velocity = {last.velocity.x, 0};
    body.facing = last.facing;
    return body;
  };
  const auto drive = [&](thigmo::Guard2D::Command command) {
    last = command;
    command.velocity.y = world.read(capsule).velocity.y;
    world.apply(capsule, command, {.turn = thigmo::Turn::never});
  };
  return stairs::patrol("The capsule", physics, world, route, read, drive) ? 0 : 1;
}
