// NOLINTBEGIN
#include <thigmo/adapters/box2d.hpp>
#include <thigmo/thigmo.hpp>

void fly(const thigmo::Drone2D& drone, thigmo::Drone2D::State& state, b2World& physics,
         b2Body& body, const thigmo::Target2& player, float dt) {
  const thigmo::Box2DWorld world(physics);
  const auto command = drone.tick(state, {.body = world.read(body), .targets = player, .dt = dt}, world);
  world.apply(body, command);
}
// NOLINTEND
