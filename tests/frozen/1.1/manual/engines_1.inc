#include <thigmo/adapters/bullet.hpp>  // or jolt.hpp, or box2d.hpp with Guard2D
#include <thigmo/thigmo.hpp>

void walk(const thigmo::Guard& guard, thigmo::Guard::State& state, btCollisionWorld& physics,
          btRigidBody& body, const btKinematicCharacterController& player, float dt) {
  const thigmo::BulletWorld world(physics);  // only refers to the engine's world
  const auto target = as_target(world.read(player));
  const auto command = guard.tick(state, {.body = world.read(body), .targets = target, .dt = dt}, world);
  world.apply(body, command);  // before each step of the engine
}
