#include <thigmo/adapters/bullet.hpp>  // or jolt.hpp, or box2d.hpp in 2D
#include <thigmo/crowd.hpp>
#include <thigmo/thigmo.hpp>

btRigidBody& body_of(thigmo::Id id);  // yours; use the ids that `world.read(body)` gives

void think(thigmo::Crowd3<thigmo::Guard>& crowd, btCollisionWorld& physics, float dt) {
  const thigmo::BulletWorld world(physics);  // only refers to the engine's world
  crowd.read_bodies(world, body_of);
  crowd.step(dt, world);
  crowd.apply_commands(world, body_of);  // before each call that steps the engine
}
